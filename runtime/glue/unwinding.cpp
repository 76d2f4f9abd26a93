// Looks up the stack without unwinding it.
//
// A Java exception goes through C++ as a C++ one, and that ends the process if it meets a `noexcept` function or the
// start of a thread. So the frames' exception tables are read first, as the C++ library is about to. Their format is
// that of the Itanium ABI, on Windows too.

#include "unwinding.hpp"

#include <exception>

#include "sunda/services.hpp"

namespace sunda {
namespace {

/// What one function does with a `std::exception`.
class ExceptionTable {
 public:
  ExceptionTable(word address, word function) : sites_(address), function_(function) {
    const int baseEncoding = sites_.byte();
    handlers_ = baseEncoding == kOmitted ? function : sites_.encoded(baseEncoding);
    typeEncoding_ = sites_.byte();
    const word toTypes = typeEncoding_ == kOmitted ? 0 : sites_.leb128();
    typesEnd_ = sites_.at() + toTypes;
    siteEncoding_ = sites_.byte();
    const word toActions = sites_.leb128();
    actions_ = sites_.at() + toActions;
  }

  [[nodiscard]] Fate fateAt(word call) const {
    for (Reader site = sites_; site.at() < actions_;) {
      const word start = function_ + site.encoded(siteEncoding_);
      const word end = start + site.encoded(siteEncoding_);
      const word handler = site.encoded(siteEncoding_);
      const word action = site.leb128();
      if (call < start || call >= end) continue;
      return handler == 0 || action == 0 ? Fate::Passes : fateIn(actions_ + action - 1, handlers_ + handler);
    }
    return Fate::Terminates;
  }

 private:
  [[nodiscard]] Fate fateIn(word action, word handler) const {
    while (true) {
      Reader record(action);
      const word filter = record.leb128(/*isSigned=*/true);
      if (filter < 0) return Fate::Terminates;  // An old exception specification.
      if (filter > 0) {
        Reader entry(typesEnd_ - filter * Reader::sizeOf(typeEncoding_));
        const auto* type = to<const std::type_info*>(entry.encoded(typeEncoding_));
        if (type == nullptr) return onlyTerminates(handler) ? Fate::Terminates : Fate::Caught;
        if (*type == typeid(std::exception)) return Fate::Caught;
        // The compiler's guards add such a handler to a `noexcept` function, so that a fault runs its destructors.
        if (*type == typeid(std::nullptr_t*)) return Fate::Terminates;
      }
      action = record.at();
      const word toNext = record.leb128(/*isSigned=*/true);
      if (toNext == 0) return Fate::Passes;
      action += toNext;
    }
  }

  Reader sites_;
  word function_;
  word handlers_;
  word typesEnd_;
  word actions_;
  int typeEncoding_;
  int siteEncoding_;
};

}  // namespace

Fate fateInFrame(word table, word function, word call) { return ExceptionTable(table, function).fateAt(call); }

bool wouldBeCaught() { return findFate() == Fate::Caught; }

}  // namespace sunda

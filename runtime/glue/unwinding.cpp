// Looks up the stack without unwinding it.
//
// A Java exception goes through C++ as a C++ one, and that ends the process if it meets a `noexcept` function or the
// start of a thread. So the frames' exception tables are read first, as the C++ library is about to. Their format is
// that of the Itanium ABI, on Windows too.
//
// Clang's table shows `noexcept` as `catch (...)`. Its handler only passes the exception to `__clang_call_terminate`,
// which has no symbol in a stripped library, but is no more than two calls. `onlyTerminates` looks for that code.

#include <exception>

#include "sunda/services.hpp"

#if defined(_WIN32)
#include "sunda/unwinding/seh_frames.hpp"
#else
#include "sunda/unwinding/dwarf_frames.hpp"
#endif

#if defined(__aarch64__)
#include "sunda/unwinding/arm64_code.hpp"
#else
#include "sunda/unwinding/x86_64_code.hpp"
#endif

namespace sunda {
namespace {

using namespace unwinding;

enum class Fate : unsigned char { Passes, Caught, Terminates };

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

bool wouldBeCaught() {
  Fate fate = Fate::Passes;
  visitGuardedFrames([&](const GuardedFrame& frame) {
    fate = ExceptionTable(frame.table, frame.function).fateAt(frame.call);
    return fate == Fate::Passes;
  });
  return fate == Fate::Caught;
}

void walkStack(StackEnd* end) noexcept { walkToEnd(end); }

}  // namespace sunda

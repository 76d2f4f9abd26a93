// Looks up the stack without unwinding it.
//
// A Java exception goes through C++ as a C++ one, and that ends the process if it meets a `noexcept` function or the
// start of a thread. So the frames' exception tables are read first, as the C++ library is about to. Their format is
// that of the Itanium ABI, and their numbers are encoded as in DWARF.

#include <unwind.h>

#include <cstring>
#include <exception>

#include "sunda/services.hpp"

/// Stands in for `__clang_call_terminate` in a function that Sunda has guarded, and ends the process just the same.
extern "C" [[gnu::weak]] SUNDA_HIDDEN void sunda_pass_fault(void* exception);

namespace sunda {
namespace {

constexpr int kOmitted = 0xFF;

/// A place in an exception table, or in code.
class Reader {
 public:
  explicit Reader(word address) : at_(address) {}

  [[nodiscard]] word at() const { return at_; }

  template <class T>
  word fixed() {
    T value;
    std::memcpy(&value, to<const void*>(at_), sizeof value);
    at_ += sizeof value;
    return value;
  }

  int byte() { return static_cast<int>(fixed<unsigned char>()); }

  word leb128(bool isSigned = false) {
    word value = 0;
    for (int shift = 0;; shift += 7) {
      const word part = byte();
      value |= (part & 0x7F) << shift;
      if (part < 0x80) return isSigned && part >= 0x40 ? value - (word{0x80} << shift) : value;
    }
  }

  word encoded(int encoding) {
    constexpr int kRelative = 0x10;
    constexpr int kIndirect = 0x80;
    const word start = at_;
    word value = number(encoding);
    if (value == 0) return 0;
    if ((encoding & kRelative) != 0) value += start;
    return (encoding & kIndirect) != 0 ? wordAt(value, 0) : value;
  }

  static word sizeOf(int encoding) { return (encoding & 7) == 0 ? 8 : word{1} << ((encoding & 7) - 1); }

  /// Steps over these bytes, if they are next.
  template <class... Bytes>
  bool skips(Bytes... bytes) {
    Reader ahead = *this;
    if (!((ahead.byte() == bytes) && ...)) return false;
    *this = ahead;
    return true;
  }

  /// Goes on at the target of a jump or a call, whose distance is next.
  template <class Distance>
  void follow() {
    const word distance = fixed<Distance>();
    at_ += distance;
  }

 private:
  word number(int encoding) {
    switch (encoding & 0x0F) {
      case 0x01: return leb128();
      case 0x02: return fixed<unsigned short>();
      case 0x03: return fixed<unsigned>();
      case 0x09: return leb128(/*isSigned=*/true);
      case 0x0A: return fixed<short>();
      case 0x0B: return fixed<int>();
      default: return fixed<word>();
    }
  }

  word at_;
};

/// Clang's table shows `noexcept` as `catch (...)`. Its handler only passes the exception to `__clang_call_terminate`,
/// which has no symbol in a stripped library, but is no more than two calls.
bool onlyTerminates([[maybe_unused]] word handler) {
#if defined(__x86_64__)
  Reader code(handler);
  code.skips(0xF3, 0x0F, 0x1E, 0xFA);  // endbr64
  if (code.skips(0xEB)) {              // jmp
    code.follow<signed char>();
  } else if (code.skips(0xE9)) {
    code.follow<int>();
  }
  if (!code.skips(0x48, 0x89, 0xC7, 0xE8)) return false;  // mov %rax, %rdi; call
  code.follow<int>();
  if (code.at() == from(&sunda_pass_fault)) return true;
  code.skips(0xF3, 0x0F, 0x1E, 0xFA);
  if (!code.skips(0x50) && !code.skips(0x55, 0x48, 0x89, 0xE5)) return false;  // push %rax; or a frame
  if (!code.skips(0xE8) && !code.skips(0xFF, 0x15)) return false;
  code.fixed<int>();
  return code.skips(0xE8) || code.skips(0xFF, 0x15);
#else
  return false;
#endif
}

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

_Unwind_Reason_Code findFate(_Unwind_Context* frame, void* found) {
  Fate& fate = *static_cast<Fate*>(found);
  const word table = from(_Unwind_GetLanguageSpecificData(frame));
  if (table == 0) return _URC_NO_REASON;
  fate = ExceptionTable(table, from(_Unwind_GetRegionStart(frame))).fateAt(from(_Unwind_GetIP(frame)) - 1);
  return fate == Fate::Passes ? _URC_NO_REASON : _URC_NORMAL_STOP;
}

_Unwind_Reason_Code noteFrame(_Unwind_Context* frame, void* found) {
  StackEnd& end = *static_cast<StackEnd*>(found);
  int wasInterrupted = 0;
  end.returnAddress = from(_Unwind_GetIPInfo(frame, &wasInterrupted));
  end.isPastHandler |= wasInterrupted;
  if (end.isPastHandler == 0) return _URC_NO_REASON;
  end.stackPointer = from(_Unwind_GetCFA(frame));
#if defined(__x86_64__)
  constexpr int kPreserved[] = {3, 6, 12, 13, 14, 15};  // rbx, rbp, and r12 to r15
  word* next = end.registers;
  for (const int number : kPreserved) *next++ = from(_Unwind_GetGR(frame, number));
#endif
  if (void* function = _Unwind_FindEnclosingFunction(to<void*>(end.returnAddress + wasInterrupted)))
    end.visit(&end, from(function));
  return _URC_NO_REASON;
}

}  // namespace

bool wouldBeCaught() {
  Fate fate = Fate::Passes;
  _Unwind_Backtrace(findFate, &fate);
  return fate == Fate::Caught;
}

void walkStack(StackEnd* end) noexcept { _Unwind_Backtrace(noteFrame, end); }

}  // namespace sunda

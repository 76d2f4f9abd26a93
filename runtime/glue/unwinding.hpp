// What unwinding.cpp shares with the folders for each system and processor.
#pragma once

#include <cstring>

#include "sunda/thunk.hpp"

/// Stands in for `__clang_call_terminate` in a function that Sunda has guarded, and ends the process just the same.
extern "C" SUNDA_HIDDEN void sunda_pass_fault(void* exception);

namespace sunda {

/// In place of an encoding: the value is not there.
inline constexpr int kOmitted = 0xFF;

/// A place in an exception table, whose numbers are encoded as in DWARF, or in code.
class SUNDA_HIDDEN Reader {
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

/// What becomes of a `std::exception` in one function, or on the whole stack.
enum class Fate : unsigned char { Passes, Caught, Terminates };

/// In a function that has this exception table, and waits at the instruction around `call`.
SUNDA_HIDDEN Fate fateInFrame(word table, word function, word call);

/// The first that is not `Passes`, from here outwards. Defined for each system.
SUNDA_HIDDEN Fate findFate();

/// Clang's table shows `noexcept` as `catch (...)`. Its handler only passes the exception to `__clang_call_terminate`,
/// which has no symbol in a stripped library, but is no more than two calls. Defined for each processor.
SUNDA_HIDDEN bool onlyTerminates(word handler);

}  // namespace sunda

// For an integer that is narrower than its Java type, as C's `long` is on Windows.
#pragma once

#include "thunk.hpp"

namespace sunda {

/// An unsigned one takes negative numbers too, as Java's other integers do.
template <class T>
T narrowed(word value) {
  constexpr int bits = 8 * sizeof(T);
  constexpr word least = -(word{1} << (bits - 1));
  constexpr word most = (word{1} << (std::is_signed<T>::value ? bits - 1 : bits)) - 1;
  constexpr bool isLong = std::is_same<T, long>::value || std::is_same<T, unsigned long>::value;
  if (value < least || value > most) {
    raise(Fault::IllegalArgument, "%lld does not fit in %s, which has %d bits on this platform",
          static_cast<long long>(value), isLong ? "a C long" : "its C type", bits);
  }
  return static_cast<T>(value);
}

}  // namespace sunda

// For C's `long` where it is narrower than Java's.
#pragma once

#include "thunk.hpp"

namespace sunda {

/// An unsigned one takes negative numbers too, as Java's other integers do.
template <class T>
T narrowed(word value) {
  constexpr word least = -(word{1} << 31);
  constexpr word most = (word{1} << (std::is_signed<T>::value ? 31 : 32)) - 1;
  if (value < least || value > most) {
    raise(Fault::IllegalArgument, "%lld does not fit in a C long, which has 32 bits on this platform",
          static_cast<long long>(value));
  }
  return static_cast<T>(value);
}

}  // namespace sunda

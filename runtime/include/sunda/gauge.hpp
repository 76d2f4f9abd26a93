// The function that the `gauge` setting names.
#pragma once

#include <type_traits>

#include "sunda/thunk.hpp"

namespace sunda {

/// Returns -1 for an exception, since no Java call is waiting to throw it.
template <class Read>
word readGauge(Read read) noexcept {
  using Bytes = decltype(read());
  static_assert(std::is_integral_v<Bytes> && !std::is_same_v<Bytes, bool>, "a gauge must return an integer");
  try {
    return static_cast<word>(read());
  } catch (...) {
    return -1;
  }
}

}  // namespace sunda

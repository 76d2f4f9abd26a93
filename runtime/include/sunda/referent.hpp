#pragma once

#include <functional>

namespace sunda {

/// A temporary for a `std::reference_wrapper` to refer to, which refuses to bind to one directly.
template <class T>
struct Referent {
  T value;

  // NOLINTNEXTLINE(google-explicit-constructor)
  operator std::reference_wrapper<const T>() const noexcept { return std::cref(value); }
};

}  // namespace sunda

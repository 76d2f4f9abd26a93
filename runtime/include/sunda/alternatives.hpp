// Checked access to what an optional, a variant or an expected holds.
#pragma once

#include "thunk.hpp"

namespace sunda {

template <class Optional>
decltype(auto) valueIn(Optional& optional) {
  if (!optional) raise(Fault::NoSuchElement, "The optional is empty. Check has_value() first.");
  return *optional;
}

template <class Variant>
Variant& holding(Variant& variant, std::size_t index) {
  if (variant.index() != index) {
    raise(Fault::NoSuchElement, "The variant holds alternative %lld, not %zu. Check index() first.",
          static_cast<long long>(variant.index()), index);
  }
  return variant;
}

template <class Expected>
Expected& succeeded(Expected& expected) {
  if (!expected.has_value()) raise(Fault::NoSuchElement, "The expected holds an error. Check has_value() first.");
  return expected;
}

template <class Expected>
Expected& failed(Expected& expected) {
  if (expected.has_value()) raise(Fault::NoSuchElement, "The expected holds no error. Check has_value() first.");
  return expected;
}

}  // namespace sunda

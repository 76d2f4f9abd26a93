// What is behind `equals(Object)` and `hashCode()`.
#pragma once

#include <typeindex>  // The smallest header that declares std::hash.

#include "thunk.hpp"

namespace sunda {

template <class T>
auto areEqualAs(const T& left, const T& right, int) -> decltype(static_cast<bool>(left == right)) {
  return static_cast<bool>(left == right);
}

/// For an `operator==` whose author left out the `const`.
template <class T>
bool areEqualAs(const T& left, const T& right, long) {
  return static_cast<bool>(const_cast<T&>(left) == const_cast<T&>(right));  // NOLINT(*-const-cast)
}

template <class T>
bool areEqual(const T& left, const T& right) {
  return sunda::areEqualAs(left, right, 0);
}

template <class T>
auto hashAs(const T& value, int) -> decltype(static_cast<std::size_t>(std::hash<T>()(value))) {
  return std::hash<T>()(value);
}

/// Equal values must hash alike, and with no `std::hash` only a constant is sure to.
template <class T>
std::size_t hashAs(const T&, long) {
  return 0;
}

template <class T>
std::size_t hashOf(const T& value) {
  return sunda::hashAs(value, 0);
}

}  // namespace sunda

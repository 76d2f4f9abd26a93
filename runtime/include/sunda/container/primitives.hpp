// Containers of primitives, for PrimitiveElements.java.
#pragma once

#include <iterator>
#include <memory>

#include "../narrow.hpp"

namespace sunda {

/// Compiles only for a vector that starts as VectorEnds does.
template <class Vector>
word requireEndsFirst(const Vector&) noexcept {
#ifdef __GLIBCXX__
  constexpr bool isKnownLibrary = true;
#else
  constexpr bool isKnownLibrary = false;
#endif
  // A debug build's vector is larger.
  static_assert(isKnownLibrary && sizeof(Vector) == 3 * sizeof(word) &&
                std::is_same<typename Vector::allocator_type, std::allocator<typename Vector::value_type>>::value);
  return 0;
}

template <class T, class C>
word gather(C& container, word array) {
  T* next = to<T*>(array);
  for (const T element : container) *next++ = element;
  return 0;
}

template <class T, class C>
word scatter(C& container, word array) {
  const T* next = to<const T*>(array);
  for (auto&& element : container) element = *next++;
  return 0;
}

/// These two are for a C `long` that is narrower than Java's.
template <class T, class C>
word gatherLongs(C& container, word array) {
  return sunda::gather<word>(container, array);
}

template <class T, class C>
word scatterLongs(C& container, word array) {
  const word* next = to<const word*>(array);
  for (auto&& element : container) element = narrowed<T>(*next++);
  return 0;
}

}  // namespace sunda

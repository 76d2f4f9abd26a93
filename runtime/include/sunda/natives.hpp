// What the C++ of hand-written `native` methods is made of. Their annotations may name any of the standard types that
// JavaCPP's own code includes.
#pragma once

#include <cstring>
#include <utility>

#include "adapters.hpp"
#include "thunk.hpp"
#if __has_include(<jni.h>)
#include "raw.hpp"
#endif

#ifndef SHARED_PTR_NAMESPACE
#define SHARED_PTR_NAMESPACE std
#endif
#ifndef UNIQUE_PTR_NAMESPACE
#define UNIQUE_PTR_NAMESPACE std
#endif

namespace sunda {

/// Stands for an argument while the compiler finds out what a method calls. It has no definition.
template <int Index, class T>
T& placeholder();

/// JavaCPP passes variables, so a parameter may be a reference. It is valid until the end of the full expression.
template <class T>
T& variable(T&& value) noexcept {
  return value;
}

template <class Pointer>
struct ToConst {
  using Type = Pointer;
};

template <class T>
struct ToConst<T*> {
  using Type = std::add_const_t<T>*;
};

/// Converts only as C++ does without a cast, but for `const`.
template <class Pointer>
typename ToConst<Pointer>::Type asPointer(typename ToConst<Pointer>::Type pointer) noexcept {
  return pointer;
}

template <class T>
T& pointee(T* pointer) {
  if (pointer == nullptr) raise(Fault::Null, "C++ returned a null pointer, where it should point at the result");
  return *pointer;
}

/// Whether it is a standard sequence, or like one. A map's `at` would refuse a new key.
template <class C, class = void>
inline constexpr bool kHasPositions = false;

template <class C>
inline constexpr bool
    kHasPositions<C, std::void_t<typename C::const_reverse_iterator, decltype(std::declval<C&>().at(0)),
                                 decltype(std::declval<typename C::iterator>() + 1)>> = true;

/// `whole[index]`, checked if the length is known. An array of one element is C's old way to write any length.
template <class Whole, class Index>
decltype(auto) element(Whole&& whole, Index&& index) {
  using Plain = std::remove_cv_t<std::remove_reference_t<Whole>>;
  if constexpr (std::is_integral_v<std::decay_t<Index>> && (std::extent_v<Plain> > 1 || kHasPositions<Plain>)) {
    const auto position = static_cast<long long>(index);
    const auto length = static_cast<long long>(std::size(whole));
    if (position < 0 || position >= length) {
      raise(Fault::Index, "The index is %lld, but the length is %lld", position, length);
    }
  }
  return whole[sunda::forward<Index>(index)];
}

/// Sets a field from a C string: an array gets a copy, and a pointer its address.
template <class Place, class Unit>
void assignText(Place&& place, const Unit* text) {
  using Plain = std::remove_reference_t<Place>;
  if constexpr (std::is_array_v<Plain>) {
    static_assert(sizeof(place[0]) == sizeof(Unit), "the array's elements are not the string's characters");
    if (text == nullptr) raise(Fault::Null, "The string is null");
    const std::size_t bytes = (std::char_traits<Unit>::length(text) + 1) * sizeof(Unit);
    if (bytes > sizeof(place)) {
      raise(Fault::Index, "The string needs %zu bytes, but the array has %zu", bytes, sizeof(place));
    }
    std::memcpy(place, text, bytes);
  } else if constexpr (std::is_pointer_v<Plain>) {
    place = reinterpret_cast<Plain>(const_cast<Unit*>(text));
  } else {
    place = text;
  }
}

}  // namespace sunda

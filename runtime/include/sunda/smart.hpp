// What every kind of smart pointer needs.
#pragma once

#include <utility>

#include "pointer_traits.hpp"
#include "protocol/pointers.hpp"
#include "thunk.hpp"

namespace sunda {

/// Its address stands for a type, with no need for RTTI. It is writable so that the linker merges no two.
template <class... Types>
SUNDA_HIDDEN inline char tag = 0;

template <class Pointer>
auto* pointeeOf(const Pointer& pointer) {
  return PointerTraits<Pointer>::get(pointer);
}

template <class Pointer>
auto* pointeeAt(const Pointer* pointer) {
  return pointer == nullptr ? nullptr : sunda::pointeeOf(*pointer);
}

template <class Pointer>
using Pointee = std::remove_pointer_t<decltype(sunda::pointeeOf(std::declval<const Pointer&>()))>;

/// A smart pointer to a copy, for values that Java has no wrapper for.
template <class Pointer, class T>
Pointer pointerToCopy(const T* value) {
  return value == nullptr ? Pointer() : PointerTraits<Pointer>::adopt(new T(*value));
}

}  // namespace sunda

// How Sunda works a smart pointer that `family` in sunda.toml names. Where the defaults do not fit, specialise
// PointerTraits in one of the bound headers, and replace only what differs:
//
//   template <class T>
//   struct sunda::PointerTraits<lib::Ref<T>> : sunda::DefaultPointerTraits<lib::Ref<T>> {
//     static lib::Ref<T> adopt(T* object) { return lib::adoptRef(object); }
//     static lib::Ref<T> retain(T* object) { return lib::retainRef(object); }
//     static long count(const lib::Ref<T>& pointer) { return pointer->references(); }
//   };
#pragma once

#include <type_traits>

namespace sunda {

namespace detail {

template <class Pointer>
auto get(const Pointer& pointer, int) -> decltype(pointer.get()) {
  return pointer.get();
}

template <class Pointer>
auto get(const Pointer& pointer, long) -> decltype(pointer.operator->()) {
  if constexpr (std::is_constructible_v<bool, const Pointer&>) {
    if (!static_cast<bool>(pointer)) return nullptr;
  }
  return pointer.operator->();
}

template <class Pointer>
auto count(const Pointer& pointer, int) -> decltype(static_cast<long>(pointer.use_count())) {
  return static_cast<long>(pointer.use_count());
}

template <class Pointer>
long count(const Pointer&, long) {
  return -1;
}

}  // namespace detail

/// An empty pointer is a default-constructed one.
template <class Pointer>
struct DefaultPointerTraits {
  /// The object, or null: `get()`, or else `operator->()`.
  static auto* get(const Pointer& pointer) { return detail::get(pointer, 0); }

  /// The first pointer to an object that `new` has just made.
  template <class T>
  static Pointer adopt(T* object) {
    return Pointer(object);
  }

  /// Of an intrusive pointer: one more, to an object that others point to.
  template <class T>
  static Pointer retain(T* object) {
    return Pointer(object);
  }

  /// Of a unique pointer: empties it, and does not free the object.
  static void release(Pointer& pointer) { static_cast<void>(pointer.release()); }

  /// How many pointers share the object: `use_count()`, or else -1 for unknown.
  static long count(const Pointer& pointer) { return detail::count(pointer, 0); }
};

template <class Pointer>
struct PointerTraits : DefaultPointerTraits<Pointer> {};

}  // namespace sunda

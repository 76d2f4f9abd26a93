// How Sunda works libtorch's own smart pointers and list views.
#pragma once

#include <c10/util/intrusive_ptr.h>

#include <sunda/convert.hpp>
#include <sunda/pointer_traits.hpp>

template <class T, class Null>
struct sunda::PointerTraits<c10::intrusive_ptr<T, Null>> : sunda::DefaultPointerTraits<c10::intrusive_ptr<T, Null>> {
  using Pointer = c10::intrusive_ptr<T, Null>;

  /// An empty pointer may point at a stand-in object.
  static T* get(const Pointer& pointer) { return pointer.defined() ? pointer.get() : nullptr; }
  static Pointer adopt(T* object) { return Pointer::unsafe_steal_from_new(object); }
  static Pointer retain(T* object) { return Pointer::unsafe_reclaim_from_nonowning(object); }
};

template <class T>
struct sunda::Conversion<c10::weak_intrusive_ptr<T>, c10::intrusive_ptr<T>> {
  static c10::intrusive_ptr<T> convert(const c10::weak_intrusive_ptr<T>& pointer) { return pointer.lock(); }
};

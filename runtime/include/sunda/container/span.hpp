// Spans and initializer lists, made from whatever Java has the elements in.
#pragma once

#include <cstdlib>
#include <cstring>
#include <initializer_list>
#include <iterator>
#include <vector>

#include "change.hpp"

namespace sunda {

/// A span that has its length in its type must be given just that many elements.
template <class Span>
auto checkExtent(std::size_t length, int) -> decltype(void(Span::extent)) {
  constexpr auto extent = static_cast<std::size_t>(Span::extent);
  if (extent != static_cast<std::size_t>(-1) && extent != length) {
    raise(Fault::Index, "The span has %zu elements, but C++ needs %zu", length, extent);
  }
}

template <class Span>
void checkExtent(std::size_t, long) {}

template <class Span, class T>
Span spanOver(T* data, std::size_t length) {
  if constexpr (std::is_same<Span, std::initializer_list<T>>::value) {
    // Only the compiler may construct one, but every standard library lays it out like this.
    const Elements parts{sunda::from(data), static_cast<word>(length)};
    Span list;
    static_assert(sizeof(list) == sizeof(parts));
    std::memcpy(static_cast<void*>(&list), &parts, sizeof(list));
    return list;
  } else {
    checkExtent<Span>(length, 0);
    return Span(data, length);
  }
}

template <class Span, class T, class Vector = void>
Span span(word argument) {
  const Elements& given = ref<Elements>(argument);
  if (given.length == Elements::kSpan) return ref<Span>(given.data);
  if constexpr (!std::is_void<Vector>::value) {
    if (given.length == Elements::kVector) {
      return sunda::spanOver<Span>(ref<Vector>(given.data).data(), ref<Vector>(given.data).size());
    }
  }
  return sunda::spanOver<Span>(to<T*>(given.data), static_cast<std::size_t>(given.length));
}

/// A block from `malloc` with the place and the length of a slice.
template <class Span>
word elementsOf(const Span& span) {
  void* block = std::malloc(sizeof(Elements));
  if (block == nullptr) throw std::bad_alloc();
  return sunda::from(::new (block) Elements{sunda::from(span.data()), static_cast<word>(span.size())});
}

/// Java gives the optional itself, or else the elements of the span in it.
template <class Optional, class Span, class T, class Vector = void>
Optional optionalSpan(word argument) {
  const Elements& given = ref<Elements>(argument);
  return given.length == Elements::kSpan ? ref<Optional>(given.data) : Optional(sunda::span<Span, T, Vector>(argument));
}

/// A vector or an optional, given as itself or as the elements to copy into one. It lasts for the full expression.
template <class Container, class T>
class Contained {
 public:
  explicit Contained(word argument) {
    if (argument == 0) return;
    const Elements& given = ref<Elements>(argument);
    if (given.length == Elements::kSpan) {
      container_ = to<Container*>(given.data);
    } else if constexpr (std::is_convertible<const T&, Container>::value) {
      if (given.length > 0) copy_.emplace(ref<const T>(given.data));
    } else {
      copy_ = Container(to<const T*>(given.data), to<const T*>(given.data) + given.length);
    }
  }

  Container& get() { return container_ != nullptr ? *container_ : copy_; }

 private:
  Container* container_ = nullptr;
  Container copy_;
};

/// An object that is nothing but its elements. One element may stand for all, if the class is made from one.
template <class Array, class T>
Array fixedArray(word argument) {
  constexpr std::size_t length = sizeof(Array) / sizeof(T);
  const Elements& given = ref<Elements>(argument);
  if (given.length == length) return ref<Array>(given.data);
  if constexpr (std::is_convertible<const T&, Array>::value) {
    if (given.length == 1) return ref<const T>(given.data);
  }
  raise(Fault::Index, "There are %lld elements, but C++ needs %zu", static_cast<long long>(given.length), length);
}

/// A copy that `free` releases.
template <class Array>
void* copyOfFixedArray(const Array& array) {
  void* copy = std::malloc(sizeof(Array));
  if (copy == nullptr) throw std::bad_alloc();
  return ::new (copy) Array(array);
}

/// An initializer list of objects, each converted from its word. It lasts until the end of the full expression.
template <class T>
class Gathered {
 public:
  template <class Convert>
  Gathered(word argument, Convert convert) : given_(ref<Elements>(argument)) {
    for (word i = 0; i < given_.length; ++i) elements_.push_back(convert(wordAt(given_.data, i)));
  }

  std::initializer_list<T> list() {
    if (given_.length == Elements::kSpan) return ref<std::initializer_list<T>>(given_.data);
    return sunda::spanOver<std::initializer_list<T>>(elements_.data(), elements_.size());
  }

 private:
  Elements given_;
  std::vector<T> elements_;
};

/// `begin()` is all that an initializer list has.
template <class Span>
decltype(auto) spanAt(Span& span, std::size_t index) {
  const auto size = static_cast<std::size_t>(span.size());
  if (index >= size)
    raise(Fault::Index, "Index %lld out of bounds for length %zu", static_cast<long long>(index), size);
  return *(span.begin() + index);
}

}  // namespace sunda

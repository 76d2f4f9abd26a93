// The C++ half of a container's Java Iterator.
#pragma once

#include "change.hpp"

namespace sunda {

/// An iterator that knows its container. Elements.java reads the first two words.
/// Java checks that its element is still there. At the end it has none, and stands for wherever the end is now.
template <class C>
class Cursor {
 public:
  using Iterator = decltype(static_cast<C*>(nullptr)->begin());

  Cursor(C& container, Iterator at) : container_(__builtin_addressof(container)), at_(at) { settle(); }

  /// From a library's own function, which does not tell which vector it is in. So the end is not checked for.
  template <class Given>
  explicit Cursor(Given at) : container_(nullptr), at_(const_cast<typename C::pointer>(at.base())) {
    settle();
  }

  decltype(auto) get() { return *element(); }

  void increment() {
    ++element();
    settle();
  }

  bool equals(Cursor& other) {
    if (container_ == nullptr || other.container_ == nullptr) return place() == other.place();
    if (container_ != other.container_) return false;
    return address_ == 0 || other.address_ == 0 ? address_ == other.address_ : at_ == other.at_;
  }

  Iterator place() { return address_ == 0 && container_ != nullptr ? container_->end() : at_; }

  /// A place in `container`, which may be its end.
  Iterator placeIn(C& container) {
    if (container_ != __builtin_addressof(container)) {
      raise(Fault::IllegalArgument, "The iterator belongs to another container");
    }
    return place();
  }

  Iterator elementIn(C& container) {
    placeIn(container);
    return element();
  }

 private:
  Iterator& element() {
    if (address_ == 0) raise(Fault::NoSuchElement, "The iterator is at the end");
    return at_;
  }

  void settle() { address_ = container_ != nullptr && at_ == container_->end() ? 0 : sunda::addressOf(*at_); }

  word address_ = 0;
  C* container_;
  Iterator at_;
};

template <class C>
Cursor<C>* beginOf(C& container) {
  return new Cursor<C>(container, container.begin());
}

template <class C>
Cursor<C>* endOf(C& container) {
  return new Cursor<C>(container, container.end());
}

}  // namespace sunda

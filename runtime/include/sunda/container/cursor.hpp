// The C++ half of a container's Java Iterator.
#pragma once

#include "change.hpp"

namespace sunda {

/// An iterator that knows its container.
/// Java checks that its element is still there. At the end it has none, and stands for wherever the end is now.
template <class C>
class Cursor {
 public:
  using Iterator = decltype(static_cast<C*>(nullptr)->begin());

  Cursor(C& container, Iterator at) : head_{0, sunda::addressOf(container)}, at_(at) { settle(); }

  /// From a library's own function, which does not tell which vector it is in. The end is only checked for
  /// if Java then finds the vector.
  template <class Given>
  explicit Cursor(Given at) : head_{}, at_(const_cast<typename C::pointer>(at.base())) {
    settle();
  }

  decltype(auto) get() { return *element(); }

  void increment() {
    ++element();
    settle();
  }

  bool equals(Cursor& other) {
    if (owner() == nullptr || other.owner() == nullptr) return place() == other.place();
    if (owner() != other.owner()) return false;
    return head_.element == 0 || other.head_.element == 0 ? head_.element == other.head_.element : at_ == other.at_;
  }

  Iterator place() { return head_.element == 0 && owner() != nullptr ? owner()->end() : at_; }

  /// A place in `container`, which may be its end.
  Iterator placeIn(C& container) {
    if (owner() != __builtin_addressof(container)) {
      raise(Fault::IllegalArgument, "The iterator belongs to another container");
    }
    return place();
  }

  Iterator elementIn(C& container) {
    placeIn(container);
    return element();
  }

 private:
  [[nodiscard]] C* owner() const { return to<C*>(head_.container); }

  Iterator& element() {
    if (head_.element == 0) raise(Fault::NoSuchElement, "The iterator is at the end");
    return at_;
  }

  void settle() { head_.element = owner() != nullptr && at_ == owner()->end() ? 0 : sunda::addressOf(*at_); }

  CursorHead head_;  ///< Must come first.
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

// One pass over a view of <ranges>.
#pragma once

#include <ranges>

#include "walk.hpp"

namespace sunda {

/// Enough of a container to tell that its iterators may have ended.
struct Footprint {
  std::size_t size = 0;
  word first = 0;

  bool operator==(const Footprint&) const = default;
};

template <class Container>
Footprint footprintUnder(const std::ranges::ref_view<Container>& view) {
  Container& container = view.base();
  Footprint footprint;
  if constexpr (std::ranges::sized_range<Container>) footprint.size = std::ranges::size(container);
  if constexpr (std::ranges::forward_range<Container> &&
                std::is_lvalue_reference_v<std::ranges::range_reference_t<Container>>) {
    const auto first = std::ranges::begin(container);
    if (first != std::ranges::end(container)) footprint.first = sunda::addressOf(*first);
  }
  return footprint;
}

/// Follows adaptors down to the container that they refer to, if there is one.
template <class View>
Footprint footprintUnder(const View& view) {
  if constexpr (requires { view.base(); }) {
    return sunda::footprintUnder(view.base());
  } else {
    return {};
  }
}

/// A view may remember where it begins, which is wrong once its container changes. So a pass is over a copy.
template <class View>
class ViewWalk {
 public:
  explicit ViewWalk(View& view) : view_(view), footprint_(sunda::footprintUnder(view_)), walk_(view_) {}

  /// What is never written must not look like a pointer.
  static void* operator new(std::size_t bytes) { return __builtin_memset(::operator new(bytes), 0, bytes); }
  static void operator delete(void* walk) noexcept { ::operator delete(walk); }

  bool step() { return walk_.step(); }
  decltype(auto) get() { return walk_.get(); }
  [[nodiscard]] bool isValid() const { return sunda::footprintUnder(view_) == footprint_; }

 private:
  /// Java reads this, and then watches each of the other words that points into a container.
  [[maybe_unused]] word bytes_ = sizeof(ViewWalk);
  std::conditional_t<std::is_copy_constructible_v<View>, View, View&> view_;
  Footprint footprint_;
  Walk<View> walk_;
};

}  // namespace sunda

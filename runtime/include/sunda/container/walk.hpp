// One pass over anything that has `begin()` and `end()`.
#pragma once

#include "../thunk.hpp"

namespace sunda {

/// It moves on only when asked to, since an element may live in the iterator.
template <class Range>
class Walk {
 public:
  explicit Walk(Range& range) : at_(range.begin()), end_(range.end()) {}

  /// Goes to the next element, and returns whether there is one.
  bool step() {
    if (hasStarted_) static_cast<void>(++at_);
    hasStarted_ = true;
    return at_ != end_;
  }

  decltype(auto) get() { return *at_; }

 private:
  std::decay_t<decltype(static_cast<Range*>(nullptr)->begin())> at_;
  std::decay_t<decltype(static_cast<Range*>(nullptr)->end())> end_;
  bool hasStarted_ = false;
};

}  // namespace sunda

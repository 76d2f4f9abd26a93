// Lets a view of what a std::shared_ptr member points at see whether that is still alive.
#pragma once

#include <memory>

#include "../thunk.hpp"

namespace sunda {

/// A weak pointer keeps the control block, whose count Java then reads. Its layout is the same for every type.
inline word observeShare(word pointer) noexcept {
  return sunda::from(new (std::nothrow) std::weak_ptr<const void>(ref<const std::shared_ptr<const void>>(pointer)));
}

inline word endObservation(word observer) noexcept { return sunda::destroy<std::weak_ptr<const void>>(observer); }

}  // namespace sunda

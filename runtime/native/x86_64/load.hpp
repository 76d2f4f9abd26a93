#pragma once

#include "sunda/thunk.hpp"

namespace sunda::rt {

/// Of the load in `loadWithMark`, during which r11 has the mark.
inline constexpr word kMarkedLoadBytes = 3;

}  // namespace sunda::rt

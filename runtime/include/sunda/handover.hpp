// Lets Java learn whether a call has adopted or freed an object.
#pragma once

#include <sunda/protocol/handovers.hpp>
#include <sunda/thunk.hpp>

namespace sunda {

/// Defined in glue/. Between these two, a Watchpoint gets the notes on its object, from any thread.
SUNDA_HIDDEN word beginWatch(word watchpoint) noexcept;
SUNDA_HIDDEN word endWatch(word watchpoint) noexcept;

}  // namespace sunda

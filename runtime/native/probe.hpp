// Reads a word that may no longer be in memory, at the cost of a call. If the load faults, the handler skips it.
//
// A handler knows that load by a mark in a register, and not by its address. Each class loader has its own copy of this
// library, and the handler may be another's.
#pragma once

#include "sunda/thunk.hpp"

namespace sunda::rt {

inline constexpr word kProbeMark = 0x53'75'6E'64'61'3F'21'7E;

/// Until this is set, the kernel does the reading.
extern bool areProbesHandled;

/// Returns -1 if the load faults. Each processor has its own.
word loadWithMark(word address) noexcept;

}  // namespace sunda::rt

// What differs by processor on Linux. linux-x86_64/ and linux-arm64/ each define all of it.
#pragma once

#include <ucontext.h>

#include "sunda/thunk.hpp"

namespace sunda::rt {

/// Whether the kernel interrupts other cores to take a page away. If they can be told without that, it is no fence.
extern const bool kProtectionInterrupts;

inline constexpr int kMostPreserved = 11;
/// DWARF's numbers for the general registers that a call preserves, and then -1.
extern const int kPreservedRegisters[];

/// HotSpot's record of the thread, from the values of those registers in Java's code.
word javaThreadIn(const word* preserved) noexcept;

struct Position {
  word counter;
  word stack;
};

Position positionOf(const ucontext_t& context) noexcept;
/// For a context that has only just entered a function: that of the instruction which called it.
Position positionOfCall(const ucontext_t& context) noexcept;
void setPosition(ucontext_t& context, Position position) noexcept;
/// Sets the registers that a caller looks at after a return.
void setResult(ucontext_t& context, const word* preserved, word result) noexcept;
/// If the fault was that of `loadWithMark`, goes on after it and returns true.
bool skipMarkedLoad(ucontext_t& context) noexcept;
/// The copy stays valid after the signal's handler has returned.
void copyContext(const ucontext_t& context, ucontext_t& copy) noexcept;

}  // namespace sunda::rt

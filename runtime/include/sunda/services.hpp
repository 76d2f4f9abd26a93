// What a binding's library has besides its thunks. The definitions are in glue/.
#pragma once

#include "protocol/runtime.hpp"
#include "thunk.hpp"

namespace sunda {

/// The functions of libsunda_rt. Java fills this in on loading, so the library needs no link to that one.
extern SUNDA_HIDDEN RuntimeFunctions runtimeFunctions;

SUNDA_HIDDEN word freeBlock(word block) noexcept;
SUNDA_HIDDEN word dynamicCast(word object, word source, word target) noexcept;
SUNDA_HIDDEN void walkStack(StackEnd* end) noexcept;

/// Whether a handler would catch a `std::exception` that was thrown here.
SUNDA_HIDDEN bool wouldBeCaught();

/// A fault is the one exception that may leave a `noexcept` function. The mark is on it, so that it holds in any
/// binding.
SUNDA_HIDDEN void markAsFault(std::exception& thrown) noexcept;
SUNDA_HIDDEN bool isMarkedAsFault(const std::exception& thrown) noexcept;

/// Throws for a call into Java that did not return.
[[noreturn]] SUNDA_HIDDEN void raiseOutcome(const Frame& frame);
[[noreturn]] SUNDA_HIDDEN void raiseCriticalCallback();

}  // namespace sunda

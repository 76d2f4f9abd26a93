// What Java calls in every binding's library. The definitions are in native/.
#pragma once

#include "thunk.hpp"

namespace sunda {

/// Hands over the exception that `fail` stored on this thread, or zero.
SUNDA_HIDDEN word takeFailure() noexcept;
SUNDA_HIDDEN word dropFailure(word failure) noexcept;

SUNDA_HIDDEN word freeBlock(word block) noexcept;
/// Adds to the list whose head is at `temporaries`. Returns zero if there is no memory.
SUNDA_HIDDEN word newTemporary(word temporaries, word bytes) noexcept;
SUNDA_HIDDEN word dropTemporaries(word head) noexcept;

/// `dynamic_cast` between two type_infos. Returns -1 for an object from code built without RTTI.
SUNDA_HIDDEN word dynamicCast(word object, word source, word target) noexcept;

/// Gives the library its way into Java.
SUNDA_HIDDEN word connect(word bridge) noexcept;
SUNDA_HIDDEN word isStackLow() noexcept;

/// Throws for the Java exception that has this id.
[[noreturn]] SUNDA_HIDDEN void raiseJava(word id, const char* message);

}  // namespace sunda

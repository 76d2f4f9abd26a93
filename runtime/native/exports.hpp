// The functions behind `sunda_runtime`. RuntimeFunctions says what each does.
// This library uses nothing but the C library and the system, so that it suits a binding with any C++ library.
#pragma once

#include "sunda/abi.hpp"
#include "sunda/protocol/runtime.hpp"
#include "sunda/thunk.hpp"

namespace sunda::rt {

word newTemporary(word list, word bytes) noexcept;
void setTemporaryDestructor(word list, void (*destroy)(void*)) noexcept;
word dropTemporaries(word head) noexcept;

CriticalState* criticalState() noexcept;
word upcall(word id, word method, Frame* frame) noexcept;
void release(word id) noexcept;
word openBridge(word enter, word vm) noexcept;
word closeBridge() noexcept;
word restoreErrors() noexcept;

word newPointerKind(word letters, word id) noexcept;
word newPointers(word kind, word place) noexcept;
word retirePointers(word kind, word block) noexcept;
word holdsOnlyCopy(word copies, word object, word bytes) noexcept;
word runAfterHooks(word vm) noexcept;
word wakeCarrier(word vm) noexcept;
word skipDestructors() noexcept;
word watchCrashes(word vm, word reporter, word table) noexcept;
word fenceAllThreads() noexcept;
word probe(word address) noexcept;

extern bool isChecking;
void quarantine(word address, word size, void (*free)(void*)) noexcept;
word discard(word block) noexcept;

word pinThread(word vm, word change) noexcept;

// Only for this library.

/// For a thread that was Java's at its last callback, and turns out not to be now.
word enterAfterDetaching(word id, word method, Frame* frame) noexcept;
bool isStackLow() noexcept;
bool isInCriticalCall() noexcept;
/// Ends the process if this thread has come out of a critical call that crashed.
void finishCrash() noexcept;

}  // namespace sunda::rt

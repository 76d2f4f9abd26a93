// The functions behind `sunda_runtime`. RuntimeFunctions says what each does.
// This library uses nothing but the C library, so that it suits a binding with any C++ library.
#pragma once

#include "sunda/protocol/runtime.hpp"
#include "sunda/thunk.hpp"

#define SUNDA_EXPORT extern "C" __attribute__((visibility("default")))

namespace sunda::rt {

word newTemporary(word list, word bytes) noexcept;
void setTemporaryDestructor(word list, void (*destroy)(void*)) noexcept;
word dropTemporaries(word head) noexcept;

void beginCritical() noexcept;
word endCritical() noexcept;
word upcall(word id, word method, Frame* frame) noexcept;
void release(word id) noexcept;
word openBridge(word enter, word vm) noexcept;
word closeBridge() noexcept;
word isStackLow() noexcept;

word guardStub(word stub, word argumentWords, word resultBytes) noexcept;
word pinThread(word vm, word change) noexcept;

}  // namespace sunda::rt

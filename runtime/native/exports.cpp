#include "exports.hpp"

#include <utility>

namespace sunda::rt {

static word swapFailure(word failure) noexcept {
  static thread_local word waiting = 0;
  return std::exchange(waiting, failure);
}

SUNDA_EXPORT const RuntimeFunctions sunda_runtime{
    .swapFailure = swapFailure,
    .newTemporary = newTemporary,
    .setTemporaryDestructor = setTemporaryDestructor,
    .dropTemporaries = dropTemporaries,
    .beginCritical = beginCritical,
    .endCritical = endCritical,
    .upcall = upcall,
    .release = release,
    .openBridge = openBridge,
    .closeBridge = closeBridge,
    .isStackLow = isStackLow,
    .guardStub = guardStub,
    .pinThread = pinThread,
};

}  // namespace sunda::rt

#include "exports.hpp"

#include <utility>

#include "system.hpp"

namespace sunda::rt {

static word swapFailure(word failure) noexcept {
  static thread_local word waiting = 0;
  finishCrash();
  return std::exchange(waiting, failure);
}

SUNDA_EXPORT const RuntimeFunctions sunda_runtime{
    .swapFailure = swapFailure,
    .newTemporary = newTemporary,
    .setTemporaryDestructor = setTemporaryDestructor,
    .dropTemporaries = dropTemporaries,
    .criticalState = criticalState,
    .upcall = upcall,
    .release = release,
    .openBridge = openBridge,
    .closeBridge = closeBridge,
    .newPointerKind = newPointerKind,
    .newPointers = newPointers,
    .retirePointers = retirePointers,
    .holdsOnlyCopy = holdsOnlyCopy,
    .restoreErrors = restoreErrors,
    .saveErrors = saveErrors,
    .runAfterHooks = runAfterHooks,
    .wakeCarrier = wakeCarrier,
    .skipDestructors = skipDestructors,
    .watchCrashes = watchCrashes,
    .fenceAllThreads = fenceAllThreads,
    .probe = probe,
    .isChecking = &isChecking,
    .quarantine = quarantine,
    .discard = discard,
    .pinThread = pinThread,
};

}  // namespace sunda::rt

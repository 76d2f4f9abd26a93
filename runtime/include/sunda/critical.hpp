// For the functions that sunda.toml declares critical.
#pragma once

#include "services.hpp"

namespace sunda {

/// Runs `body` with this thread's callbacks refused, since entering Java would end the JVM.
template <class Body>
word critical(Body body) {
  // The crash handler reads it too.
  volatile CriticalState& state = *runtimeFunctions.criticalState();
  const auto leave = [&state] {
    state.isInside = 0;
    if (state.wasRefused == 0) return;
    state.wasRefused = 0;
    raiseCriticalCallback();
  };
  word result = 0;
  state.isInside = 1;
  try {
    result = body();
  } catch (...) {
    leave();
    throw;
  }
  leave();
  return result;
}

}  // namespace sunda

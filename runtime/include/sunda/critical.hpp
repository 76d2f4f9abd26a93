// For the functions that sunda.toml declares critical.
#pragma once

#include "services.hpp"

namespace sunda {

/// Runs `body` with this thread's callbacks refused, since entering Java would end the JVM.
template <class Body>
word critical(Body body) {
  word result = 0;
  runtimeFunctions.beginCritical();
  try {
    result = body();
  } catch (...) {
    if (runtimeFunctions.endCritical() == 0) throw;
    raiseCriticalCallback();
  }
  if (runtimeFunctions.endCritical() != 0) raiseCriticalCallback();
  return result;
}

}  // namespace sunda

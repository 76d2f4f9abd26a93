// For the functions that sunda.toml declares critical.
#pragma once

#include "thunk.hpp"

namespace sunda {

/// Until `endCritical`, this thread's callbacks are refused: entering Java would end the JVM.
SUNDA_HIDDEN void beginCritical() noexcept;
/// Returns whether one was.
SUNDA_HIDDEN bool endCritical() noexcept;
[[noreturn]] SUNDA_HIDDEN void raiseCriticalCallback();

template <class Body>
word critical(Body body) {
  word result = 0;
  beginCritical();
  try {
    result = body();
  } catch (...) {
    if (!endCritical()) throw;
    raiseCriticalCallback();
  }
  if (endCritical()) raiseCriticalCallback();
  return result;
}

}  // namespace sunda

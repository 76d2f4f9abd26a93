#pragma once

#include <cstddef>
#include <functional>

namespace sunda {

/// Runs `task(0)` to `task(count - 1)`, as many at once as the cores, the memory and SUNDA_JOBS allow.
/// After a task throws no more are started, and the exception of the lowest index is rethrown.
void runInParallel(std::size_t count, const std::function<void(std::size_t)>& task);

/// Runs a task on a stack deep enough for Clang's recursion through templates.
void runOnLargeStack(const std::function<void()>& task);

}  // namespace sunda

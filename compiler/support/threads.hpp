#pragma once

#include <cstddef>
#include <functional>
#include <future>

namespace sunda {

/// Runs `task(0)` to `task(count - 1)`, as many at once as the cores, the memory and SUNDA_JOBS allow.
/// After a task throws no more are started, and the exception of the lowest index is rethrown.
void runInParallel(std::size_t count, const std::function<void(std::size_t)>& task);

/// How many tasks may run at once. Throws InputError if SUNDA_JOBS is no number.
unsigned jobLimit();

/// Starts a task beside the caller's own work. With one job at a time, it runs when its result is asked for.
template <class Task>
auto runAhead(Task task) {
  return std::async(jobLimit() > 1 ? std::launch::async : std::launch::deferred, std::move(task));
}

/// Runs a task on a stack deep enough for Clang's recursion through templates.
void runOnLargeStack(const std::function<void()>& task);

}  // namespace sunda

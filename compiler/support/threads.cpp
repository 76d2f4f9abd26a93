#include "support/threads.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ThreadPool.h>
#include <llvm/Support/thread.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <vector>

#include "support/container_limits.hpp"
#include "support/error.hpp"
#include "support/process.hpp"

namespace sunda {
namespace {

/// Exceptions must not unwind through LLVM, which is built without them.
template <class Task>
std::exception_ptr exceptionFrom(const Task& task) {
  try {
    task();
    return nullptr;
  } catch (...) {
    return std::current_exception();
  }
}

}  // namespace

unsigned jobLimit() {
  if (const std::string setting = environmentVariable("SUNDA_JOBS"); !setting.empty()) {
    unsigned jobs = 0;
    if (llvm::to_integer(setting, jobs, 10) && jobs > 0) return jobs;
    throw InputError(fmt::format("SUNDA_JOBS is '{}'. Set it to a positive number, or unset it.", setting));
  }
  constexpr std::uint64_t bytesPerCompiler = std::uint64_t{2} << 30U;
  static const ContainerLimits limits = readContainerLimits();
  const std::uint64_t memory =
      std::min<std::uint64_t>(limits.memoryBytes, sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const std::uint64_t cores =
      std::min<std::uint64_t>(limits.cores, llvm::hardware_concurrency().compute_thread_count());
  return std::clamp<std::uint64_t>(memory / bytesPerCompiler, 1, cores);
}

void runInParallel(std::size_t count, const std::function<void(std::size_t)>& task) {
  std::vector<std::exception_ptr> failures(count);
  std::atomic<bool> hasFailed = false;
  llvm::DefaultThreadPool pool(llvm::hardware_concurrency(jobLimit()));
  for (std::size_t index = 0; index < count; ++index) {
    pool.async([&, index] {
      if (hasFailed) return;
      failures[index] = exceptionFrom([&] { task(index); });
      if (failures[index]) hasFailed = true;
    });
  }
  pool.wait();
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

void runOnLargeStack(const std::function<void()>& task) {
  constexpr std::optional<unsigned> stackBytes = 512U << 20;
  std::exception_ptr failure;
  llvm::thread(stackBytes, [&] { failure = exceptionFrom(task); }).join();
  if (failure) std::rethrow_exception(failure);
}

}  // namespace sunda

#include "support/container_limits.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/MathExtras.h>

#include <algorithm>

#include "support/files.hpp"

namespace sunda {
namespace {

namespace fs = std::filesystem;

/// The file's word at that place. Zero for no limit, which is `max`, -1 or no file.
std::uint64_t numberIn(const fs::path& file, std::size_t place = 0) {
  const std::string text = tryReadFile(file).value_or("");
  llvm::SmallVector<llvm::StringRef> words;
  llvm::SplitString(text, words);
  std::uint64_t number = 0;
  return place < words.size() && llvm::to_integer(words[place], number, 10) ? number : 0;
}

void lowerTo(ContainerLimits& limits, const fs::path& group) {
  for (const char* file : {"memory.max", "memory.limit_in_bytes"}) {
    if (const std::uint64_t bytes = numberIn(group / file)) limits.memoryBytes = std::min(limits.memoryBytes, bytes);
  }
  const std::uint64_t quota = numberIn(group / "cpu.max") + numberIn(group / "cpu.cfs_quota_us");
  const std::uint64_t period = numberIn(group / "cpu.max", 1) + numberIn(group / "cpu.cfs_period_us");
  if (quota != 0 && period != 0) limits.cores = std::min(limits.cores, llvm::divideCeil(quota, period));
}

}  // namespace

ContainerLimits readContainerLimits(const fs::path& root) {
  ContainerLimits limits;
  const std::string groups = tryReadFile(root / "proc/self/cgroup").value_or("");
  // Each line is `number:controllers:path`, and version 2 names no controllers.
  for (const llvm::StringRef line : llvm::split(groups, '\n')) {
    const auto [controllers, path] = line.split(':').second.split(':');
    // Every group above limits it too. A container may see its own group as the top.
    fs::path group = root / "sys/fs/cgroup" / controllers.str();
    lowerTo(limits, group);
    for (const fs::path& name : fs::path(path.str()).relative_path()) lowerTo(limits, group /= name);
  }
  return limits;
}

}  // namespace sunda

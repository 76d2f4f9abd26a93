#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>

namespace sunda {

/// What this process's control groups allow. The largest number means no limit.
struct ContainerLimits {
  std::uint64_t cores = std::numeric_limits<std::uint64_t>::max();  ///< Rounded up.
  std::uint64_t memoryBytes = std::numeric_limits<std::uint64_t>::max();
};

/// Under cgroup v1 or v2. `root` holds `proc` and `sys`.
ContainerLimits readContainerLimits(const std::filesystem::path& root = "/");

}  // namespace sunda

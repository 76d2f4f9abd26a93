#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "driver/installation.hpp"
#include "support/process.hpp"
#include "target/target.hpp"

namespace sunda::driver {

/// Where the target's C and C++ libraries come from.
struct System {
  Command flags;
  /// The folder of a standard library that the loader would not find by itself.
  std::optional<std::filesystem::path> runPath;
  /// Where GNU's linker looks for libraries, and Clang does not.
  std::vector<std::filesystem::path> libraryFolders;
};

/// The target's own sysroot, or else an installed GCC for it, or else the sysroot that comes with Sunda's toolchain.
System findSystem(const Installation& installation, const target::Target& target);

}  // namespace sunda::driver

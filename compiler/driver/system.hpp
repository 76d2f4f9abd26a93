#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "support/process.hpp"

namespace sunda::driver {

/// Where the target's C and C++ libraries come from, and what its compiler needs to be told.
struct System {
  Command flags;           ///< For every run of Clang.
  Command codeFlags;       ///< For those that make an object.
  Command firstLibraries;  ///< These come before the user's, and the next after them.
  Command lastLibraries;
  /// The folder of a standard library that the loader would not find by itself.
  std::optional<std::filesystem::path> runPath;
  /// The folders of the target's own libraries, as far as Sunda has to know them.
  std::vector<std::filesystem::path> libraryFolders;
  /// Its C++ library is newer than many machines have, so a binding had better hold what it uses of it.
  bool hasNewCppLibrary = false;
};

}  // namespace sunda::driver

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "config/config.hpp"
#include "driver/installation.hpp"
#include "driver/movable_folders.hpp"
#include "driver/packages.hpp"
#include "driver/system.hpp"
#include "support/process.hpp"
#include "target/target.hpp"

namespace sunda::driver {

/// How one build compiles and links. The commands have no input or output. Each names the target, which is how the
/// reader and the judge's worker learn of it.
struct Toolchain {
  System system;
  Command parse;    ///< Sees the headers as the user's own compiler would.
  Command compile;  ///< The same, and makes code fit for the native library.
  Command link;
  Command libraryFlags;  ///< These follow the objects.
  std::vector<Package> packages;
  std::vector<std::filesystem::path> runPath;
  MovableFolders folders;
  /// A digest of all this with those folders marked, and of whatever else changes what the commands do.
  std::string identity;
  /// The same without the link, so that objects outlive a change of libraries.
  std::string compileIdentity;
  /// For the user's headers and sources alone, so that projects share the runtime's objects. They keep the user's
  /// folders out of `__FILE__`, and bring in the files of `-include`.
  Command usersCodeFlags;
};

/// Throws InputError if pkg-config does not know a package.
Toolchain resolveToolchain(const Installation& installation, const target::Target& target,
                           const config::Config& config);

/// Those of the -L flags.
std::vector<std::filesystem::path> libraryFolders(const Command& flags);

/// The prerequisites in a Make rule, as Clang and lld write them.
std::vector<std::string> readDependencyFile(const std::filesystem::path& file);

}  // namespace sunda::driver

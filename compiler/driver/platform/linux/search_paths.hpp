#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "target/target.hpp"

/// Where the loader looks for a library.
namespace sunda::driver {

/// The folders that a run path names, for a library in the folder `origin`.
std::vector<std::filesystem::path> expandRunPath(const std::string& runPath, const std::filesystem::path& origin);

/// The folders of LD_LIBRARY_PATH, and then those of the loader's settings.
std::vector<std::filesystem::path> configuredFolders(const target::Target& target);

/// Whether the loader searches the folder on any machine, with no settings and no cache.
bool isAlwaysSearched(const std::filesystem::path& folder);

}  // namespace sunda::driver

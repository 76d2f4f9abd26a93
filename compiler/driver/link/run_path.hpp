#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace sunda::driver {

/// The folders that a run path names, for a library in the folder `origin`.
std::vector<std::filesystem::path> expandRunPath(const std::string& runPath, const std::filesystem::path& origin);

}  // namespace sunda::driver

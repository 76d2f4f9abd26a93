#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "driver/jar.hpp"

namespace sunda::driver {

/// Whose a library is, and on what terms. It holds no path of this machine.
struct Licence {
  std::string owner;        ///< A package's name, or else the library's. It is fit to name a folder.
  std::string description;  ///< Where the library comes from, for a person.
  FileTree texts;           ///< Empty if none was found.
};

/// Looks for each library's licence in its conda package, its Debian package, or else in the folders around it.
std::map<std::filesystem::path, Licence> findLicences(const std::vector<std::filesystem::path>& libraries);

}  // namespace sunda::driver

#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "target/target.hpp"

namespace sunda::driver {

/// A shared library that goes into a bundle.
struct Dependency {
  std::string name;               ///< What the loader first asks for it by.
  std::set<std::string> aliases;  ///< Other names of the same file, which must load only once.
  std::filesystem::path file;     ///< With no symbolic link in it.
  std::vector<std::string> needed;
};

/// Every library that loading `library` brings in, by name, without those that come with the system or the JDK.
/// `folders` are searched after each library's own run path. Throws InputError if one cannot be found.
std::vector<Dependency> findDependencies(const std::filesystem::path& library,
                                         const std::vector<std::filesystem::path>& folders,
                                         const target::Target& target);

}  // namespace sunda::driver

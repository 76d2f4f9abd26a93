#pragma once

#include <filesystem>
#include <set>
#include <string>
#include <vector>

#include "driver/context.hpp"

namespace sunda::driver {

/// A shared library that the native library needs, directly or through another.
struct Dependency {
  std::string name;               ///< What the loader first asks for it by.
  std::set<std::string> aliases;  ///< Other names of the same file, which must load only once.
  std::filesystem::path file;     ///< With no symbolic link in it. Empty if no folder has it.
  std::vector<std::string> needed;
  std::string user;  ///< The first that needs it, for messages.
  /// If an inherited bundle has it: what `Renaming::digestOf` gave there. It then stays out of this one.
  std::string inheritedDigest;
};

/// Every library that loading `library` brings in, by name, without those that come with the system or the JDK.
/// `folders` are searched after each library's own run path.
std::vector<Dependency> findDependencies(const Context& context, const std::filesystem::path& library,
                                         const std::vector<std::string>& folders);

/// The one that the loader takes for a name or a path. Null if it is none of these.
const Dependency* findRequested(const std::vector<Dependency>& dependencies, const std::string& request);

}  // namespace sunda::driver

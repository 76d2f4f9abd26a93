#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/jar.hpp"

namespace sunda::driver {

/// What a build puts in its output folder.
struct Output {
  std::string package;
  /// The settings file, if any. A binding that it made under another package is replaced.
  std::filesystem::path settings;
  FileTree files;
  std::filesystem::path jar;  ///< Is copied to `jarName(package)`.
  /// More files to copy, by their names. One that is in its place already stays its own binding's.
  std::map<std::string, std::filesystem::path> inheritedJars;
};

inline std::string jarName(const std::string& package) { return "lib/" + package + ".jar"; }

/// Replaces what earlier builds of the same binding wrote in `folder`, and returns whether anything changed.
/// It keeps other bindings, and moves a file that was edited out of the way, with a warning of each.
/// Throws InputError, with nothing changed, if it would replace a file that no build wrote.
bool publish(const Output& output, const std::filesystem::path& folder, std::vector<std::string>& warnings);

}  // namespace sunda::driver

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "config/manifest.hpp"

/// Where manifests are, and how they are read.
namespace sunda::driver {

/// A binding's, in its jar.
inline std::string manifestName(const std::string& package) { return "META-INF/sunda/" + package + ".json"; }

/// The file in an output folder that has the Folders of each target.
inline std::string foldersName(const std::string& package) { return ".sunda/" + package + "-folders.json"; }

/// The jars of the bindings that were built into an output folder. Any other path stands for itself.
std::vector<std::filesystem::path> jarsNamedBy(const std::filesystem::path& path);

/// Those of a jar or a folder of classes: one, or several if it is shaded, or none.
/// Throws InputError if the file cannot be read, or another version of Sunda made it.
std::vector<config::manifest::Manifest> bindingsIn(const std::filesystem::path& jar);

/// By target. Empty if the jar has been taken away from where it was built.
std::map<std::string, config::manifest::Folders> foldersBeside(const std::filesystem::path& jar,
                                                               const std::string& package);

}  // namespace sunda::driver

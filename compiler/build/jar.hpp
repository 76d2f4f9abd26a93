#pragma once

#include <map>
#include <string>

namespace sunda::build {

/// Each file's bytes, by its relative path.
using FileTree = std::map<std::string, std::string>;

/// The bytes of a jar that holds `files`. They depend on nothing else, not even the time.
std::string makeJar(const FileTree& files, const std::string& moduleName);

}  // namespace sunda::build

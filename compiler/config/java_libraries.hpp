#pragma once

#include <filesystem>
#include <vector>

#include "config/config.hpp"

namespace sunda::config {

/// `Config::javaSources` has the files of both `java-sources` and `java-libraries`.
inline bool isJavaLibrary(const std::filesystem::path& file) { return file.extension() == ".jar"; }

/// The jars that hand-written Java is compiled against, and that go on the class path beside the binding.
inline std::vector<std::filesystem::path> javaLibraries(const Config& config) {
  std::vector<std::filesystem::path> jars = config.javaSources;
  std::erase_if(jars, [](const std::filesystem::path& file) { return !isJavaLibrary(file); });
  return jars;
}

}  // namespace sunda::config

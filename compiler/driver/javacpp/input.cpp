#include "driver/javacpp/input.hpp"

#include "config/javacpp.hpp"
#include "driver/javacpp/description.hpp"
#include "driver/javacpp/java_tool.hpp"
#include "driver/javacpp/platform_settings.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

struct DescribeRequest {
  std::vector<std::string> names;
  std::vector<std::string> classPath;
  std::string platform;
  std::vector<std::string> properties;

  static auto fields(auto& self) { return std::tie(self.names, self.classPath, self.platform, self.properties); }
};

std::string digestClassPath(const std::vector<fs::path>& classPath) {
  std::vector<std::string> digests;
  for (const fs::path& entry : classPath) {
    if (!fs::is_directory(entry)) {
      digests.push_back(digestFile(entry));
      continue;
    }
    for (const fs::path& file : filesUnder(entry)) {
      if (file.extension() == ".class") digests.push_back(digestFile(file));
    }
  }
  return digestValues(digests);
}

}  // namespace

config::Config withJavacppInput(config::Config config, const std::string& target, const Installation& installation) {
  if (!config.javacpp) return config;
  config::JavacppInput input = *config.javacpp;
  const DescribeRequest request{
      input.names, {input.classPath.begin(), input.classPath.end()}, target, input.properties};
  const auto description = runJavaTool<Description>(installation, input.classPath, "describe", request);
  input.classes = description.classes;
  input.nativeClasses = description.nativeClasses;
  input.carriedClasses = description.classes;
  input.bindsOnlyNatives = description.presets.empty();
  input.warnings = addPlatformSettings(config, description.settings);
  if (!description.presets.empty()) throw InputError("this Sunda cannot build preset classes. Write a sunda.toml.");
  if (!input.nativeClasses.empty()) throw InputError("this Sunda cannot build classes with native methods.");
  if (description.presets.empty() && input.nativeClasses.empty()) {
    throw InputError(
        "--javacpp names nothing to build. Name a class with native methods, or a preset whose @Properties has a "
        "`target` or `global`.");
  }
  input.digest = digestValues(digestClassPath(input.classPath), input.classes, input.preset, input.helper,
                              input.hasProfile, input.boundHeaders, digestFile(installation.toolJar()));
  config.javacpp = std::make_shared<const config::JavacppInput>(std::move(input));
  return config;
}

}  // namespace sunda::driver

#include "driver/javacpp/input.hpp"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

#include "config/javacpp.hpp"
#include "driver/inherit/manifests.hpp"
#include "driver/javacpp/description.hpp"
#include "driver/javacpp/java_tool.hpp"
#include "driver/javacpp/natives.hpp"
#include "driver/javacpp/platform_settings.hpp"
#include "driver/javacpp/preset.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

struct DescribeRequest {
  std::vector<std::string> names;
  std::vector<std::string> classPath;
  std::string platform;
  std::vector<std::string> properties;
  std::map<std::string, std::string> bindings;  ///< The jar of each, by its global class.

  static auto fields(auto& self) {
    return std::tie(self.names, self.classPath, self.platform, self.properties, self.bindings);
  }
};

/// A folder may also have the program that uses the binding, which must be able to change.
std::string digestCarriedClasses(const config::JavacppInput& input) {
  std::vector<std::string> digests;
  for (const fs::path& entry : input.classPath) {
    if (!fs::is_directory(entry)) {
      digests.push_back(digestFile(entry));
      continue;
    }
    for (std::string name : input.carriedClasses) {
      std::ranges::replace(name, '.', '/');
      digests.push_back(digestFile(entry / (name + ".class")));
    }
  }
  return digestValues(digests);
}

void describe(config::Config& config, config::JavacppInput& input, const std::string& target,
              const Installation& installation) {
  DescribeRequest request{.names = input.names, .platform = target, .properties = input.properties};
  // A binding has its preset's classes too.
  std::vector<fs::path> classPath = input.classPath;
  for (const fs::path& path : config.inherits) llvm::append_range(classPath, jarsNamedBy(path));
  request.classPath = {input.classPath.begin(), input.classPath.end()};
  for (const fs::path& entry : classPath) {
    if (!fs::is_directory(entry) && entry.extension() != ".jar") continue;
    for (const config::manifest::Manifest& each : bindingsIn(entry)) request.bindings.emplace(each.globalClass, entry);
  }
  const auto description = runJavaTool<Description>(installation, classPath, "describe", request);
  input.classes = description.classes;
  input.nativeClasses = description.nativeClasses;
  input.carriedClasses = description.carriedClasses;
  input.bindsOnlyNatives = description.presets.empty();
  input.warnings = addPlatformSettings(config, description.settings);
  if (!description.presets.empty()) addPreset(description, config, input);
  if (input.bindsOnlyNatives && !input.nativeClasses.empty())
    settleForNatives(config, input.nativeClasses, installation);
  if (description.presets.empty() && input.nativeClasses.empty()) {
    throw InputError(
        "--javacpp names nothing to build. Name a class with native methods, or a preset whose @Properties has a "
        "`target` or `global`.");
  }
}

}  // namespace

config::Config withJavacppInput(config::Config config, const std::string& target, const Installation& installation) {
  if (!config.javacpp) return config;
  config::JavacppInput input = *config.javacpp;
  if (!input.names.empty()) describe(config, input, target, installation);
  input.digest =
      digestValues(digestCarriedClasses(input), input.carriedClasses, input.preset, input.helper, input.hasProfile,
                   input.boundHeaders, input.nestsClasses, input.imports, digestFile(installation.toolJar()));
  config.javacpp = std::make_shared<const config::JavacppInput>(std::move(input));
  return config;
}

}  // namespace sunda::driver

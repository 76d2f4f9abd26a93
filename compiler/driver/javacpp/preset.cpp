#include "driver/javacpp/preset.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include "config/values.hpp"
#include "driver/inherit/manifests.hpp"
#include "driver/javacpp/platform_settings.hpp"
#include "driver/javacpp/preset_rules.hpp"
#include "support/error.hpp"

namespace sunda::driver {
namespace {

std::string lastValueOf(const Preset& preset, const char* key) {
  const std::vector<std::string>& values = valuesOf(preset.settings, key);
  return values.empty() ? "" : values.back();
}

void addNames(const Preset& preset, config::Config& config, config::JavacppInput& input) {
  config.globalClass = lastValueOf(preset, "global");
  if (const config::Problem problem = config::checkJavaClass(config.globalClass)) {
    throw InputError(fmt::format("{}: its `target` or `global` is wrong: {}", preset.name, *problem));
  }
  const std::string target = lastValueOf(preset, "target");
  input.nestsClasses = target == config.globalClass;
  config.package = input.nestsClasses ? target.substr(0, target.rfind('.')) : target;
  input.preset = preset.name;
  input.helper = lastValueOf(preset, "helper");
}

/// As in its own build, a preset's last headers that gave its binding nothing are not read.
void dropUnboundHeaders(const Preset& inherited, config::Config& config) {
  const std::vector<config::manifest::Manifest> manifests = bindingsIn(inherited.binding);
  const auto isBound = [&](const std::filesystem::path& header) {
    return llvm::any_of(manifests, [&](const config::manifest::Manifest& manifest) {
      return llvm::any_of(manifest.targets,
                          [&](const auto& target) { return target.second.headers.contains(header.filename()); });
    });
  };
  const std::vector<std::string> listed = headersOf(inherited.settings);
  const auto last = std::find_if(listed.rbegin(), listed.rend(), isBound);
  if (last == listed.rend()) return;
  for (const std::string& header : llvm::make_range(listed.rbegin(), last)) std::erase(config.headers, header);
}

void addInherited(const Preset& inherited, const Description& description, config::Config& config,
                  config::JavacppInput& input) {
  const std::string global = lastValueOf(inherited, "global");
  if (!inherited.binding.empty()) {
    dropUnboundHeaders(inherited, config);
    if (!llvm::is_contained(config.inherits, inherited.binding)) config.inherits.emplace_back(inherited.binding);
    if (const std::string target = lastValueOf(inherited, "target"); target != global) {
      input.imports.push_back("import " + target + ".*;");
    }
    input.imports.push_back("import static " + global + ".*;");
    return;
  }
  addPresetRules(inherited, description, config, input);
  const auto isIncluded = [&](const std::string& header) { return llvm::is_contained(config.headers, header); };
  if (global.empty() || llvm::none_of(headersOf(inherited.settings), isIncluded)) return;
  input.warnings.push_back(fmt::format(
      "the inherited preset {} has no binding of Sunda's on the class path, so this one gets its own classes for the "
      "types that it uses. To share them, build that preset first, and add its jar to --class-path.",
      inherited.name));
}

}  // namespace

void addPreset(const Description& description, config::Config& config, config::JavacppInput& input) {
  const Preset& own = description.presets.back();
  addNames(own, config, input);
  if (!input.helper.empty() && !llvm::is_contained(input.carriedClasses, input.helper) &&
      !description.sources.contains(input.helper)) {
    throw InputError(
        fmt::format("{}: its helper, {}, is not on the class path. Add that to --class-path.", own.name, input.helper));
  }
  for (const auto& [name, file] : description.sources) config.javaSources.emplace_back(file);
  input.hasHandWrittenCode = description.hasHandWrittenCode;
  input.hasProfile = config.hasNameTable = true;
  for (const Preset& inherited : llvm::drop_end(description.presets))
    addInherited(inherited, description, config, input);
  const std::vector<std::string> listed = input.boundHeaders = headersOf(own.settings);
  addPresetRules(own, description, config, input);
  if (input.boundHeaders.empty()) {
    throw InputError(fmt::format("{} has no headers to bind on this platform. List them in its @Platform.", own.name));
  }
  // The last ones that are not bound are for JavaCPP's own code, as its adapters are.
  while (llvm::is_contained(listed, config.headers.back()) && config.headers.size() > 1 &&
         !llvm::is_contained(input.boundHeaders, config.headers.back())) {
    config.headers.pop_back();
  }
}

}  // namespace sunda::driver

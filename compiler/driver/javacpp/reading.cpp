#include "driver/javacpp/reading.hpp"

#include <llvm/ADT/STLExtras.h>

#include "config/javacpp.hpp"
#include "profile/profile.hpp"

namespace sunda::driver {

void addProfileLookups(const config::Config& config, read::Request& request) {
  if (!profile::isUsedBy(config)) return;
  profile::Lookups lookups = profile::lookupsFor(config);
  llvm::append_range(request.types, lookups.types);
  for (const auto& [name, arguments] : lookups.instances) {
    request.instantiations.push_back({.name = name, .arguments = arguments, .isOptional = true});
  }
  request.javacpp = {.mappedNames = std::move(lookups.mappedNames), .macros = std::move(lookups.macros)};
  // What a skipped class is made from still says what can stand for it.
  request.isSkipped = request.isSkippedOutsideRoots = nullptr;
  request.isWantedMacro = [&config, isNamed = request.isWantedMacro](std::string_view name) {
    return isNamed(name) && llvm::none_of(config.rules, [&](const config::Rule& rule) {
             return (!rule.macroTypes.empty() || rule.javaText) && llvm::is_contained(rule.match, name);
           });
  };
  if (config.javacpp->boundHeaders.empty()) return;
  request.javacpp->isBoundHeader = [&config, extra = request.extraHeaders](std::string_view path) {
    const auto isIt = [&](const std::string& header) { return config::isHeader(path, header); };
    return llvm::any_of(config.javacpp->boundHeaders, isIt) || llvm::any_of(extra, isIt);
  };
}

}  // namespace sunda::driver

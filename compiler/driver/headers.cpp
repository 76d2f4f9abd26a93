#include "driver/headers.hpp"

#include <algorithm>
#include <ranges>

#include "config/manifest.hpp"
#include "config/pattern.hpp"
#include "config/values.hpp"
#include "driver/inherit/bound_headers.hpp"
#include "driver/javacpp/reading.hpp"
#include "support/error.hpp"

namespace sunda::driver {
namespace {

/// A template instance or a function pointer can be written in many ways, which only Clang can compare.
bool mayNameType(const std::string& pattern) {
  return !config::hasWildcard(pattern) &&
         (pattern.find('<') != std::string::npos || pattern.find("(\\*)") != std::string::npos);
}

bool isSkipped(const config::Config& config, std::string_view name, bool countsInherited) {
  const auto coversName = [&](const std::string& pattern) { return config::matches(pattern, name); };
  for (const config::Rule& rule : config.rules | std::views::reverse) {
    if (rule.isInherited && !countsInherited) continue;
    // Whether a rule with `derived-from` applies is not known yet, so the class is read in case.
    const bool isUndecided = !rule.derivedFrom.empty() && rule.skip.value_or(false);
    if (rule.skip && !isUndecided && std::ranges::any_of(rule.match, coversName)) return *rule.skip;
  }
  return false;
}

void noteAncestors(const config::Config& config, read::Request& request) {
  if (config.ancestors.empty()) return;
  request.isSkippedOutsideRoots = [&config](std::string_view name) { return isSkippedOutsideRoots(config, name); };
  request.isInheritedHeader = [&config](const std::string& path) { return isInheritedHeader(config, path); };
  request.isInheritedClass = [&config](const std::string& name) {
    return std::ranges::any_of(config.ancestors,
                               [&](const auto& each) { return each->target.types.records.contains(name); });
  };
  for (const auto& ancestor : config.ancestors)
    llvm::append_range(request.types, ancestor->target.types.intrusivePointers);
}

}  // namespace

bool isSkipped(const config::Config& config, std::string_view name) {
  return isSkipped(config, name, /*countsInherited=*/false);
}

bool isSkippedOutsideRoots(const config::Config& config, std::string_view name) {
  return isSkipped(config, name, /*countsInherited=*/true);
}

read::Request requestFor(const config::Config& config) {
  read::Request request{.headers = config.headers,
                        .folders = config.bindDirs,
                        .sources = config.sources,
                        .isSkipped = [&config](std::string_view name) { return isSkipped(config, name); },
                        .hasNameTable = config.hasNameTable};
  noteAncestors(config, request);
  // Such a binding has a published set of names, which only its rules change.
  if (config.hasNameTable) {
    request.isWantedMacro = [&config](std::string_view name) {
      return std::ranges::any_of(config.rules, [&](const config::Rule& rule) {
        return !rule.skip.value_or(false) && std::ranges::count(rule.match, name) > 0;
      });
    };
  }
  for (const config::Rule& rule : config.rules) {
    if (rule.cppMembers && std::ranges::count(request.extraHeaders, rule.cppMembers->string()) == 0) {
      request.extraHeaders.push_back(rule.cppMembers->string());
    }
    request.types.insert(request.types.end(), rule.accepts.begin(), rule.accepts.end());
    if (rule.crossesAs) request.types.push_back(*rule.crossesAs);
    for (const std::string& name : rule.match) {
      if (mayNameType(name)) request.types.push_back(name);
      if (const std::string scope = name.substr(0, name.rfind("::")); scope.ends_with('>') && mayNameType(scope)) {
        request.types.push_back(scope);
      }
      for (const std::string& arguments : rule.instantiate) {
        request.instantiations.push_back({.name = name, .arguments = arguments, .place = rule.place});
      }
      for (const std::string& pattern : rule.instantiateEach) {
        request.instantiations.push_back(
            {.name = name, .arguments = pattern, .place = rule.place, .isWanted = [&pattern](std::string_view each) {
               return config::matches(pattern, each);
             }});
      }
    }
  }
  addProfileLookups(config, request);
  return request;
}

api::Api readHeaders(const Context& context, std::function<bool(std::string_view)> isDefined,
                     api::natives::Natives* natives) {
  read::Request request = requestFor(context.config);
  request.command = context.toolchain.parse + context.toolchain.usersCodeFlags;
  request.isDefined = std::move(isDefined);
  request.natives = natives;
  try {
    api::Api api = read::readApi(request);
    context.cache.addInputs(api.files);
    return api;
  } catch (const InputError& error) {
    // The reader starts with the name of a header that it cannot find, as it knows no place for it.
    for (const std::string& header : context.config.headers) {
      if (std::string_view(error.what()).starts_with("'" + header + "'")) {
        throw InputError(config::placePrefix(context.config, header) + error.what());
      }
    }
    throw;
  }
}

}  // namespace sunda::driver

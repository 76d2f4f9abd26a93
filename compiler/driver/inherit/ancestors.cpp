#include "driver/inherit/ancestors.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include <ranges>
#include <set>

#include "config/inherited_rules.hpp"
#include "driver/headers.hpp"
#include "driver/inherit/manifests.hpp"
#include "driver/inherit/settings.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;
using config::Ancestor;
using Ancestors = std::vector<std::shared_ptr<const Ancestor>>;

/// Finds the named bindings, and then theirs: among the named jars, or beside the jar that needs them.
class Finder {
 public:
  explicit Finder(std::string target) : target_(std::move(target)) {}

  Ancestors findAll(const std::vector<fs::path>& paths) && {
    std::vector<fs::path> jars;
    for (const fs::path& path : paths) llvm::append_range(jars, jarsNamedBy(path));
    for (const fs::path& jar : jars) {
      if (read(jar) == 0) {
        throw InputError(
            fmt::format("{} has no Sunda manifest, so it cannot be inherited. Name the jar of a binding, as in "
                        "out/lib/PACKAGE.jar, "
                        "and build it again if an older Sunda made it.",
                        displayPath(jar)));
      }
    }
    for (const std::string& package : std::vector(named_)) visit(found_.at(package));
    return std::move(ordered_);
  }

 private:
  std::size_t read(const fs::path& jar) {
    std::vector<config::manifest::Manifest> manifests = bindingsIn(jar);
    for (config::manifest::Manifest& manifest : manifests) {
      if (!manifest.targets.contains(target_)) {
        throw InputError(fmt::format("{} was built for {}, and not for {}. Build it again with --target {} too.",
                                     displayPath(jar), fmt::join(std::views::keys(manifest.targets), ", "), target_,
                                     target_));
      }
      Ancestor ancestor{jar,
                        manifest.package,
                        manifest.globalClass,
                        std::move(manifest.java),
                        std::move(manifest.targets.at(target_)),
                        std::nullopt};
      if (auto folders = foldersBeside(jar, ancestor.package).extract(target_)) ancestor.folders = folders.mapped();
      add(std::move(ancestor));
    }
    return manifests.size();
  }

  void add(Ancestor ancestor) {
    std::shared_ptr<const Ancestor>& known = found_[ancestor.package];
    if (known == nullptr) {
      named_.push_back(ancestor.package);
      known = std::make_shared<const Ancestor>(std::move(ancestor));
    } else if (known->target.identity != ancestor.target.identity) {
      throw InputError(fmt::format("{} and {} are two builds of the binding {}. Inherit only one of them.",
                                   displayPath(known->jar), displayPath(ancestor.jar), ancestor.package));
    }
  }

  std::shared_ptr<const Ancestor> ancestorOf(const Ancestor& heir, const std::string& package) {
    const fs::path beside = heir.jar.parent_path() / (package + ".jar");
    if (!found_.contains(package) && fs::exists(beside)) read(beside);
    if (found_.contains(package)) return found_.at(package);
    throw InputError(fmt::format("{} builds on the binding {}, whose jar is not beside it. Inherit that jar too.",
                                 displayPath(heir.jar), package));
  }

  void visit(const std::shared_ptr<const Ancestor>& ancestor) {
    if (!visited_.insert(ancestor->package).second) return;
    for (const auto& [package, identity] : ancestor->target.ancestors) {
      const std::shared_ptr<const Ancestor> earlier = ancestorOf(*ancestor, package);
      if (earlier->target.identity != identity) {
        throw InputError(fmt::format("{} was built on another build of {} than {}. Build {} again, on that jar.",
                                     displayPath(ancestor->jar), package, displayPath(earlier->jar),
                                     ancestor->package));
      }
      visit(earlier);
    }
    ordered_.push_back(ancestor);
  }

  std::string target_;
  std::map<std::string, std::shared_ptr<const Ancestor>> found_;
  std::vector<std::string> named_;
  std::set<std::string> visited_;
  Ancestors ordered_;
};

void requireOwnNames(const config::Config& config, const Ancestor& ancestor) {
  if (ancestor.package == config.package) {
    throw InputError(fmt::format("{} has the package {} too. Give this binding another.", displayPath(ancestor.jar),
                                 config.package));
  }
  if (ancestor.globalClass == config.globalClass) {
    throw InputError(
        fmt::format("{} has the global class {} too. Give this binding another, with --global or `global`.",
                    displayPath(ancestor.jar), config.globalClass));
  }
}

/// A bundle renames its libraries. If only one of two bindings did, each library would be loaded twice.
void bundleAlike(config::Config& config) {
  for (const auto& ancestor : config.ancestors)
    config.bundles |= !ancestor->target.bundled.empty() && !ancestor->target.native.sharedLibraries.empty();
  for (const auto& ancestor : config.ancestors) {
    const std::vector<std::string>& libraries = ancestor->target.native.sharedLibraries;
    if (!config.bundles || libraries.empty() || !ancestor->target.bundled.empty()) continue;
    throw InputError(
        fmt::format("this binding is a bundle, or builds on one, but {} is none, so {} would be loaded twice. Build {} "
                    "with --bundle.",
                    displayPath(ancestor->jar), libraries.front(), ancestor->package));
  }
}

/// One binding may have bound what another skips.
void unskipClassesOf(const Ancestor& ancestor, const char* ending, config::Config& inherited) {
  config::Rule rule{.place = ancestor.package + ".jar", .isInherited = true, .skip = false};
  for (const std::string& name : std::views::keys(ancestor.target.types.records)) {
    if (!isSkippedOutsideRoots(inherited, name + ending)) continue;
    std::string& pattern = rule.match.emplace_back();
    for (const char c : name) pattern += c == '*' ? "\\*" : std::string(1, c);
    pattern += ending;
  }
  if (!rule.match.empty()) inherited.rules.push_back(std::move(rule));
}

std::vector<config::Rule> rulesOf(const Ancestors& ancestors) {
  config::Config inherited;
  for (const auto& ancestor : ancestors) {
    unskipClassesOf(*ancestor, "::*", inherited);
    llvm::append_range(inherited.rules, config::inheritedRules(*ancestor));
  }
  for (const auto& ancestor : ancestors) {
    if (ancestors.size() > 1) unskipClassesOf(*ancestor, "", inherited);
  }
  return std::move(inherited.rules);
}

}  // namespace

config::Config withAncestors(config::Config config, const std::string& target) {
  config.ancestors = Finder(target).findAll(config.inherits);
  // A static library must come before those that it needs.
  for (const auto& ancestor : config.ancestors | std::views::reverse) {
    requireOwnNames(config, *ancestor);
    addSettingsOf(*ancestor, config);
  }
  bundleAlike(config);
  const std::vector<config::Rule> rules = rulesOf(config.ancestors);
  config.rules.insert(config.rules.begin(), rules.begin(), rules.end());
  return config;
}

}  // namespace sunda::driver

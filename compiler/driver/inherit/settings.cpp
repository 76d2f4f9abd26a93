#include "driver/inherit/settings.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace manifest = config::manifest;

template <class Item>
void addMissing(std::vector<Item>& items, const manifest::Texts& more) {
  for (const std::string& each : more) {
    if (!llvm::is_contained(items, Item(each))) items.emplace_back(each);
  }
}

}  // namespace

manifest::Settings settingsToHandOn(const config::Config& config) {
  manifest::Settings settings{.includeDirs = {config.includeDirs.begin(), config.includeDirs.end()},
                              .defines = config.defines,
                              .linkFlags = config.linkFlags,
                              .libraryDirs = {config.libraryDirs.begin(), config.libraryDirs.end()},
                              .libraries = config.libraries,
                              .pkgConfig = config.pkgConfig,
                              .standard = config.standard};
  for (const auto& [kind, value, words] : config.compileFlags)
    settings.compileFlags.push_back({fmt::underlying(kind), value, words});
  for (std::string& flag : settings.linkFlags) {
    constexpr std::string_view kWhole = "--whole-archive";
    if (const std::size_t at = flag.find(kWhole); at != std::string::npos)
      flag.replace(at, kWhole.size(), "--no-whole-archive");
  }
  std::erase_if(settings.linkFlags, [](const std::string& flag) {
    return flag.starts_with('/') && (flag.ends_with(".o") || flag.ends_with(".obj"));
  });
  return settings;
}

manifest::Settings withoutPaths(manifest::Settings settings) {
  settings.includeDirs.clear();
  settings.libraryDirs.clear();
  std::erase_if(settings.compileFlags, [](const manifest::Flag& flag) {
    return llvm::any_of(flag.words, [](llvm::StringRef word) { return word.contains('/'); });
  });
  std::erase_if(settings.linkFlags,
                [](const std::string& flag) { return !flag.starts_with("-l") && !flag.starts_with("-fopenmp"); });
  return settings;
}

void addSettingsOf(const config::Ancestor& ancestor, config::Config& config) {
  const manifest::Settings& settings = ancestor.folders ? ancestor.folders->settings : ancestor.target.settings;
  addMissing(config.includeDirs, settings.includeDirs);
  addMissing(config.libraryDirs, settings.libraryDirs);
  addMissing(config.libraries, settings.libraries);
  addMissing(config.pkgConfig, settings.pkgConfig);
  for (const std::string& name : llvm::concat<const std::string>(settings.libraries, settings.pkgConfig))
    config.places.emplace(name, displayPath(ancestor.jar));
  if (!config.standard) config.standard = settings.standard;
  if (std::ranges::search(config.linkFlags, settings.linkFlags).empty())
    llvm::append_range(config.linkFlags, settings.linkFlags);

  // Of two flags that set one macro, the later counts.
  std::vector<std::string> defines = settings.defines;
  std::erase_if(defines, [&](const std::string& each) { return llvm::is_contained(config.defines, each); });
  config.defines.insert(config.defines.begin(), defines.begin(), defines.end());
  std::vector<config::CompilerFlag> flags;
  for (const auto& [kind, value, words] : settings.compileFlags) {
    config::CompilerFlag flag{static_cast<config::CompilerFlag::Kind>(kind), value, words};
    if (!llvm::is_contained(config.compileFlags, flag)) flags.push_back(std::move(flag));
  }
  config.compileFlags.insert(config.compileFlags.begin(), flags.begin(), flags.end());
}

}  // namespace sunda::driver

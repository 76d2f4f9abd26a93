#include "driver/inherit/legacy.hpp"

#include <fmt/format.h>
#include <llvm/Demangle/Demangle.h>

#include <set>
#include <sunda/protocol/table_rows.hpp>

#include "config/inherited_rules.hpp"
#include "driver/inherit/manifests.hpp"
#include "driver/inherit/settings.hpp"
#include "driver/link/mangling.hpp"
#include "driver/platform/platform.hpp"
#include "driver/publish.hpp"
#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"
#include "support/json_archive.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;
namespace manifest = config::manifest;

std::string printVariables(const manifest::Native& native) {
  std::string lines;
  for (const std::string& symbol : llvm::concat<const std::string>(native.variables, native.threadLocals)) {
    if (!isGuard(symbol)) lines += llvm::demangle(symbol) + "\n";
  }
  return lines;
}

}  // namespace

Legacy::Legacy(const config::Config& config, manifest::Java java)
    : manifest_{.interface = protocol::kInterfaceVersion,
                .package = config.package,
                .globalClass = config.globalClass,
                .java = std::move(java)} {}

void Legacy::add(const Context& context, Built built) {
  const config::Config& config = context.config;
  manifest::Folders& folders = folders_[context.target.name] = {settingsToHandOn(config), built.headers};
  manifest::Target& target = manifest_.targets[context.target.name] = {.rules = config::rulesToHandOn(config.rules),
                                                                       .types = std::move(built.types),
                                                                       .native = std::move(built.native),
                                                                       .bundled = std::move(built.bundled)};
  for (const auto& [path, digest] : built.headers) target.headers[fs::path(path).filename()].push_back(digest);
  for (auto& [name, digests] : target.headers) std::ranges::sort(digests);

  // The runtime's Ancestors.java reads these notes.
  for (const auto& ancestor : config.ancestors) {
    target.ancestors[ancestor->package] = ancestor->target.identity;
    notes_[built.folder / "inherits.txt"] += fmt::format("{}\t{}\n", ancestor->package, ancestor->target.identity);
    if (ancestor->folders) folders.headers.insert(ancestor->folders->headers.begin(), ancestor->folders->headers.end());
  }
  if (!config.ancestors.empty() && !platformOf(context.target).interposes())
    notes_[built.folder / "variables.txt"] = printVariables(target.native);
  target.identity = digestValues(built.tables, archive::pack(target));
  notes_[built.folder / "identity.txt"] = target.identity + "\n";
  target.settings = withoutPaths(folders.settings);
}

FileTree Legacy::filesForJar() const {
  FileTree files = notes_;
  files[manifestName(manifest_.package)] = json::pack(manifest_);
  return files;
}

std::string Legacy::printFolders() const { return json::pack(folders_); }

std::map<std::string, fs::path> inheritedJars(const Context& context) {
  std::map<std::string, fs::path> jars;
  std::set<fs::path> seen;
  for (const auto& ancestor : context.config.ancestors) {
    if (!seen.insert(ancestor->jar).second) continue;
    fs::path& jar = jars[jarName(ancestor->package)] = ancestor->jar;
    if (!fs::is_directory(jar)) continue;
    FileTree files;
    for (const fs::path& file : filesUnder(jar)) files[file.lexically_relative(jar)] = readFile(file);
    writePart(jar = context.cache.scratchPath("inherited.jar"), files);
  }
  return jars;
}

}  // namespace sunda::driver

#include "driver/bundle/bundle.hpp"

#include <fmt/format.h>

#include "driver/bundle/dependencies.hpp"
#include "driver/bundle/licences.hpp"
#include "driver/bundle/renaming.hpp"
#include "driver/link/elf.hpp"
#include "driver/packing.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// Of the index. docs/jars.md describes it.
constexpr int bundleFormat = 1;

JarPart pack(const Context& context, const Renaming& renaming, const Dependency& dependency, const std::string& entry) {
  const std::string key = digestValues("bundled", entry, renaming.digestOf(dependency), context.installation.toolchain,
                                       digestFile(context.installation.executable()));
  if (const auto cached = context.cache.find(key)) return cached->file;

  context.progress("Bundling " + dependency.name);
  const fs::path library = renaming.rewrite(dependency);
  const JarPart part = context.cache.scratchPath("library.zip");
  writePart(part, entry, library);
  fs::remove(library);
  return context.cache.store(key, part, {}).file;
}

/// The dependencies' digest names the folder that they unpack into, so a new build of the binding keeps it.
/// Each file keeps its usual name there, by which a library may open another, and its new name is a link.
std::string printIndex(const std::vector<Dependency>& dependencies, const Renaming& renaming,
                       const std::vector<JarPart>& parts) {
  std::string lines;
  for (std::size_t i = 0; i < dependencies.size(); ++i) {
    const std::string& name = dependencies[i].name;
    lines += fmt::format("file\t{}\t{}\n", name, checksumOfEntry(parts[i]));
    std::set<std::string> links = dependencies[i].aliases;
    links.insert(renaming.nameOf(dependencies[i]));
    links.erase(name);
    for (const std::string& link : links) lines += fmt::format("link\t{}\t{}\n", link, name);
  }
  return fmt::format("format\t{}\nfolder\t{}\n{}", bundleFormat, digestValues(lines), lines);
}

/// Under the binding's package, so that two bundles can be merged into one jar.
FileTree licenceFiles(const std::string& package, const std::vector<Dependency>& dependencies,
                      std::vector<std::string>& warnings) {
  std::vector<fs::path> libraries;
  for (const Dependency& dependency : dependencies) libraries.push_back(dependency.file);
  const std::map<fs::path, Licence> licences = findLicences(libraries);

  const std::string folder = fmt::format("META-INF/licenses/{}/", package);
  FileTree files;
  std::string list = "The native libraries in this jar, where they come from, and the folder of their licence.\n\n";
  for (const Dependency& dependency : dependencies) {
    const auto& [owner, description, texts] = licences.at(dependency.file);
    list += fmt::format("{}: {}: {}\n", dependency.name, description, texts.empty() ? "no licence found" : owner + '/');
    for (const auto& [name, text] : texts) files[fmt::format("{}{}/{}", folder, owner, name)] = text;
    if (!texts.empty()) continue;
    warnings.push_back(fmt::format(
        "{} ({}) is bundled with no licence, as none was found. Install its package again, or, if it has none, put a "
        "LICENSE file beside it.",
        displayPath(dependency.file), description));
  }
  files[folder + "libraries.txt"] = list;
  return files;
}

}  // namespace

std::vector<JarPart> bundle(const Context& context, const fs::path& resource, const PortableLibrary& library,
                            std::vector<std::string>& warnings) {
  const fs::path file = runLink(context, library.link);
  const std::vector<Dependency> dependencies =
      findDependencies(file, {library.searchFolders.begin(), library.searchFolders.end()}, context.target);

  const Renaming renaming(context, dependencies);
  const fs::path folder = resource.parent_path() / "bundle";
  std::vector<JarPart> parts(dependencies.size());
  runInParallel(dependencies.size(), [&](std::size_t i) {
    parts[i] = pack(context, renaming, dependencies[i], folder / dependencies[i].name);
  });
  std::string bytes = readFile(file);
  elf::keepFirstOfRunPath(bytes);
  const fs::path own = context.cache.scratchPath("own");
  writeFile(own, bytes);
  renaming.rewriteOwn(own);

  FileTree files = licenceFiles(context.config.package, dependencies, warnings);
  files[resource.parent_path() / "bundle.txt"] = printIndex(dependencies, renaming, parts);
  files[folder / resource.filename()] = readFile(own);
  parts.push_back(packFiles(context, files));
  return parts;
}

}  // namespace sunda::driver

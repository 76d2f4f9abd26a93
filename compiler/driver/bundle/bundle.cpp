#include "driver/bundle/bundle.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "driver/bundle/dependencies.hpp"
#include "driver/bundle/licences.hpp"
#include "driver/packing.hpp"
#include "driver/platform/platform.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// Of the index. docs/jars.md describes it.
constexpr int bundleFormat = 1;

/// A JVM in the POSIX locale cannot name other files, and the bundle's index has one name on each line.
void requirePlainName(const std::string& name, const Dependency& dependency) {
  if (llvm::all_of(name, llvm::isPrint)) return;
  throw InputError(fmt::format("cannot bundle {:?}, which {} needs: its name is not printable ASCII. Rename it.", name,
                               dependency.user));
}

void requireBundlable(const Dependency& dependency) {
  requirePlainName(dependency.name, dependency);
  for (const std::string& alias : dependency.aliases) requirePlainName(alias, dependency);
  if (!dependency.file.empty()) return;
  throw InputError(
      fmt::format("cannot bundle {}, which {} needs: no search folder has it. Install it, or add its folder with -L or "
                  "library-dirs.",
                  dependency.name, dependency.user));
}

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
std::string printIndex(const std::vector<Dependency>& dependencies, const Renaming& renaming,
                       const std::vector<JarPart>& parts) {
  std::string lines;
  for (std::size_t i = 0; i < dependencies.size(); ++i) {
    const std::string name = renaming.fileOf(dependencies[i]);
    lines += fmt::format("file\t{}\t{}\n", name, checksumOfEntry(parts[i]));
    std::set<std::string> links = dependencies[i].aliases;
    links.insert(renaming.nameOf(dependencies[i]));
    links.erase(name);
    for (const std::string& link : links) lines += fmt::format("link\t{}\t{}\n", link, name);
  }
  return fmt::format("format\t{}\nfolder\t{}\n{}", bundleFormat, digestValues(lines), lines);
}

/// Under the binding's package, and the target unless it is Linux on x86-64, so that bundles can be merged into one
/// jar.
FileTree licenceFiles(const Context& context, const std::vector<Dependency>& dependencies,
                      std::vector<std::string>& warnings) {
  std::vector<fs::path> libraries;
  for (const Dependency& dependency : dependencies) libraries.push_back(dependency.file);
  const std::map<fs::path, Licence> licences = findLicences(libraries);

  const std::string& target = context.target.name;
  const std::string folder =
      fmt::format("META-INF/licenses/{}/{}", context.config.package, target == "linux-x86_64" ? "" : target + "/");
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
                            std::map<std::string, std::string>& digests, std::vector<std::string>& warnings) {
  const fs::path file = runLink(context, library.link);
  const std::vector<Dependency> all = findDependencies(context, file, library.searchFolders);
  llvm::for_each(all, requireBundlable);

  const std::unique_ptr<Renaming> renaming = platformOf(context.target).rename(context, all);
  std::vector<Dependency> dependencies;
  for (const Dependency& dependency : all) {
    digests[dependency.name] = renaming->digestOf(dependency);
    if (dependency.inheritedDigest.empty()) dependencies.push_back(dependency);
  }
  const fs::path folder = resource.parent_path() / "bundle";
  std::vector<JarPart> parts(dependencies.size());
  runInParallel(dependencies.size(), [&](std::size_t i) {
    parts[i] = pack(context, *renaming, dependencies[i], folder / renaming->fileOf(dependencies[i]));
  });

  FileTree files = licenceFiles(context, dependencies, warnings);
  files[resource.parent_path() / "bundle.txt"] = printIndex(dependencies, *renaming, parts);
  files[folder / resource.filename()] = renaming->rewriteOwn(readFile(file));
  parts.push_back(packFiles(context, files));
  return parts;
}

}  // namespace sunda::driver

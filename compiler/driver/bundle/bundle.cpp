#include "driver/bundle/bundle.hpp"

#include <fmt/format.h>

#include "driver/bundle/dependencies.hpp"
#include "driver/bundle/licences.hpp"
#include "driver/link/elf.hpp"
#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// Of the index. docs/jars.md describes it.
constexpr int bundleFormat = 1;

struct Packed {
  std::string digest;
  JarEntry entry;
};

Packed pack(const Context& context, const std::string& name, std::string_view library) {
  const std::string digest = digestBytes(library);
  const std::string key = digestValues("compressed", digest, context.installation.toolchain);
  if (const auto cached = context.cache.find(key)) return {digest, archive::unpack<JarEntry>(readFile(cached->file))};

  context.progress("Bundling " + name);
  Packed packed{digest, compress(library)};
  context.cache.storeBytes(key, archive::pack(packed.entry), {});
  return packed;
}

/// The dependencies' digest names the folder that they unpack into, so a new build of the binding keeps it.
std::string printIndex(const std::vector<Dependency>& dependencies, const std::vector<Packed>& packed) {
  std::string lines;
  std::vector<std::string> digests;
  for (std::size_t i = 0; i < dependencies.size(); ++i) {
    const std::string& name = dependencies[i].name;
    lines += fmt::format("file\t{}\t{}-{:x}\n", name, packed[i].entry.size, packed[i].entry.crc);
    for (const std::string& alias : dependencies[i].aliases) lines += fmt::format("link\t{}\t{}\n", alias, name);
    digests.push_back(packed[i].digest);
  }
  return fmt::format("format\t{}\nfolder\t{}\n{}", bundleFormat, digestValues(lines, digests), lines);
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

JarEntries bundle(const Context& context, const fs::path& resource, const PortableLibrary& library,
                  std::vector<std::string>& warnings) {
  const fs::path file = runLink(context, library.link);
  const std::vector<Dependency> dependencies =
      findDependencies(file, {library.searchFolders.begin(), library.searchFolders.end()}, context.target);

  std::vector<Packed> packed(dependencies.size());
  runInParallel(dependencies.size(), [&](std::size_t i) {
    std::string bytes = readFile(dependencies[i].file);
    elf::removeRunPath(bytes);
    elf::needByFileName(bytes);
    packed[i] = pack(context, dependencies[i].name, bytes);
  });
  std::string own = readFile(file);
  elf::keepFirstOfRunPath(own);
  elf::needByFileName(own);

  JarEntries entries = compressEach(licenceFiles(context.config.package, dependencies, warnings));
  const fs::path folder = resource.parent_path() / "bundle";
  entries[resource.parent_path() / "bundle.txt"] = compress(printIndex(dependencies, packed));
  entries[folder / resource.filename()] = pack(context, resource.filename(), own).entry;
  for (std::size_t i = 0; i < packed.size(); ++i) entries[folder / dependencies[i].name] = std::move(packed[i].entry);
  return entries;
}

}  // namespace sunda::driver

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include "driver/inherit/imports.hpp"
#include "driver/platform/platform.hpp"
#include "driver/platform/windows/coff.hpp"
#include "driver/platform/windows/link.hpp"
#include "driver/platform/windows/msvc.hpp"
#include "driver/platform/windows/system.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// A forwarded export has no room for a longer name.
std::set<std::string, std::less<>> namesToKeep(const std::vector<Dependency>& dependencies) {
  std::set<std::string, std::less<>> names;
  for (const Dependency& each : dependencies) {
    const SharedLibrary dll = coff::readSharedLibrary(each.file).value();
    names.insert(dll.forwardsTo.begin(), dll.forwardsTo.end());
  }
  return names;
}

/// Gives `zlib-1a2b3c4d5e6f.dll` for `zlib.dll`.
class DllRenaming final : public Renaming {
 public:
  DllRenaming(const Context& context, const std::vector<Dependency>& dependencies,
              const std::set<std::string, std::less<>>& kept)
      : Renaming(dependencies, [&](std::string_view name) { return kept.contains(name); }),
        context_(context),
        kept_(kept) {}

  std::string nameOf(const Dependency& dependency) const override {
    if (kept_.contains(dependency.name)) return dependency.name;
    return fmt::format("{}-{}.dll", fs::path(dependency.name).stem().string(), markOf(dependency));
  }
  std::string fileOf(const Dependency& dependency) const override { return nameOf(dependency); }

  fs::path rewrite(const Dependency& dependency) const override {
    fs::path copy = context_.cache.scratchPath("bundled");
    writeFile(copy, rewriteOwn(readFile(dependency.file)));
    return copy;
  }

  std::string rewriteOwn(std::string library) const override {
    coff::renameImports(library, [&](const std::string& request) {
      const Dependency* needed = find(request);
      return needed == nullptr ? request : nameOf(*needed);
    });
    return library;
  }

 private:
  const Context& context_;
  std::set<std::string, std::less<>> kept_;
};

class Windows final : public Platform {
 public:
  System findSystem(const Installation& /*installation*/, const target::Target& target) const override {
    return findMingw(target);
  }

  bool isForAnotherMachine(llvm::StringRef bytes, const target::Target& /*target*/) const override {
    return coff::isForAnotherMachine(bytes);
  }
  std::optional<SharedLibrary> readSharedLibrary(const fs::path& file) const override {
    return coff::readSharedLibrary(file);
  }
  std::optional<Object> readObject(std::string_view bytes) const override { return coff::readObject(bytes); }
  ArchiveMember readMember(llvm::StringRef bytes) const override { return coff::readMember(bytes); }

  std::vector<std::string> fileNamesOf(std::string_view library) const override {
    std::vector<std::string> names;
    for (const char* form : {"lib{}.dll.a", "{}.dll.a", "lib{}.a", "{}.lib", "lib{}.dll", "{}.dll"})
      names.push_back(fmt::format(fmt::runtime(form), library));
    return names;
  }
  std::vector<fs::path> findLinkedFiles(const Context& context, const Command& flags) const override {
    return findCoffInputs(context, flags);
  }
  bool isSystemLibrary(const Context& context, const fs::path& file) const override {
    const System& system = context.toolchain.system;
    return file.filename() == "libwinpthread.a" || llvm::is_contained(implicitLinkInputs(system), file);
  }
  bool linksDependencies() const override { return false; }
  bool comesWithTheMachine(const Context& context, std::string_view name) const override {
    if (isOnlyTheMachines(name)) return true;
    // Windows has DLLs with such plain names as `log`, and a JDK's C++ library may be older than a DLL needs.
    const auto hasIt = [&](const fs::path& folder) { return fs::exists(fileFor(folder, std::string(name))); };
    return isPartOfWindowsOrJvm(context.toolchain.system, name) && llvm::none_of(loaderFolders(context, {}), hasIt);
  }
  /// A DLL is installed beside its import library, or in the `bin` beside its `lib`.
  std::vector<fs::path> loaderFolders(const Context& context, const std::vector<fs::path>& linked) const override {
    std::vector<fs::path> folders;
    for (const fs::path& folder : llvm::concat<const fs::path>(context.toolchain.runPath, linked)) {
      for (const fs::path& each : {folder, folder.parent_path() / "bin"}) {
        if (!llvm::is_contained(folders, each)) folders.push_back(each);
      }
    }
    return folders;
  }
  fs::path fileFor(const fs::path& folder, const std::string& name) const override {
    for (const fs::path& file : entriesOf(folder)) {
      if (llvm::StringRef(file.filename().native()).equals_insensitive(name)) return file;
    }
    return folder / name;
  }
  void requireSameCompiler(const Context& context, const Libraries& libraries, const api::Api& api) const override {
    refuseMicrosoftCpp(context, libraries, api);
  }

  bool isDefinedByLinker(std::string_view symbol) const override {
    return symbol == "__ImageBase" || symbol == "__image_base__";
  }
  /// A DLL has its own copy of each inline variable, for a C++ program too.
  Sharing chooseSharing(std::string_view /*symbol*/, const Libraries::Provider& /*provider*/) const override {
    return Sharing::Own;
  }
  void shareData(std::string& /*object*/, const Sharings& /*sharings*/) const override {}
  LibraryNeeds findNeeds(const Libraries& /*libraries*/, SymbolGraph& graph,
                         const std::set<std::string>& /*replacements*/,
                         std::vector<std::string>& /*warnings*/) const override {
    return standInForMissing(graph);
  }
  bool interposes() const override { return false; }

  void writeStub(const fs::path& file, const config::Ancestor& ancestor,
                 const target::Target& /*target*/) const override {
    // The runtime puts a file's name there.
    constexpr std::size_t kRoom = 250;
    coff::writeImportLibrary(file, placeholderOf(ancestor, kRoom) + ".dll", ancestor.target.native);
  }

  Command flagsToExport(const Context& context, const LinkJob& job) const override {
    // With no name here, the DLL would record that of its scratch file.
    std::string text = "LIBRARY sunda.dll\nEXPORTS\n";
    for (const std::string& symbol : llvm::concat<const std::string>(job.exports, job.offers))
      text += fmt::format("  \"{}\" DATA\n", symbol);
    for (const auto& [alias, symbol] : job.aliases) text += fmt::format("  {} = {} DATA\n", alias, symbol);
    const fs::path file = context.cache.scratchPath("exports.def");
    writeFile(file, text);
    return {file};
  }
  Linked link(const Context& context, const Libraries& libraries, LinkJob job,
              const std::vector<std::string>& /*undefined*/) const override {
    return linkDll(context, libraries, std::move(job));
  }

  std::unique_ptr<Renaming> rename(const Context& context, const std::vector<Dependency>& dependencies) const override {
    return std::make_unique<DllRenaming>(context, dependencies, namesToKeep(dependencies));
  }
};

}  // namespace

const Platform& windowsPlatform() {
  static const Windows platform;
  return platform;
}

}  // namespace sunda::driver

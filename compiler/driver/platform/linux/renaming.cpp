#include "driver/platform/linux/renaming.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include "driver/platform/linux/elf.hpp"
#include "driver/platform/linux/system_libraries.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// The `java` program links this one, so its symbols come before those of any library that is loaded later, whatever
/// that is called. They need new names too.
bool isLinkedByJava(const Dependency& dependency) {
  constexpr const char* name = "libz.so.1";
  return dependency.name == name || dependency.aliases.contains(name);
}

class ElfRenaming final : public Renaming {
 public:
  ElfRenaming(const Context& context, const std::vector<Dependency>& dependencies)
      : Renaming(dependencies, comesWithTheCompiler), context_(context) {
    const auto linkedByJava = llvm::find_if(dependencies, isLinkedByJava);
    if (linkedByJava == dependencies.end()) return;
    std::string names;
    const SharedLibrary library = elf::readSharedLibrary(linkedByJava->file).value();
    for (const SharedLibrary::Export& symbol : library.exports) {
      if (symbol.isFunction) names += fmt::format("{0} {0}_{1}\n", symbol.name, markOf(*linkedByJava));
    }
    symbolNames_ = context.cache.scratchPath("symbols");
    writeFile(symbolNames_, names);
  }

  std::string nameOf(const Dependency& dependency) const override {
    std::string name = dependency.name;
    if (comesWithTheCompiler(name)) return name;
    return name.insert(std::min(name.find(".so"), name.size()), "-" + markOf(dependency));
  }

  /// One library may open another by its usual name.
  std::string fileOf(const Dependency& dependency) const override { return dependency.name; }

  fs::path rewrite(const Dependency& dependency) const override {
    fs::path copy = context_.cache.scratchPath("bundled");
    fs::copy_file(dependency.file, copy);
    fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
    // It then uses the run path of the binding's library, which is the bundle's folder.
    patch(copy, {"--remove-rpath", "--set-soname", nameOf(dependency)}, dependency.name);
    return copy;
  }

  std::string rewriteOwn(std::string library) const override {
    elf::keepFirstOfRunPath(library);
    const fs::path copy = context_.cache.scratchPath("own");
    writeFile(copy, library);
    patch(copy, {}, "the binding's library");
    return readFile(copy);
  }

 private:
  void patch(const fs::path& library, const Command& flags, const std::string& name) const {
    const auto run = [&](const Command& changes) {
      const ProcessResult result = runProcess(Command{context_.installation.patchelf()} + changes + Command{library});
      if (result.status == 0) return;
      throw InputError(fmt::format("cannot bundle {}:\n{}Check that the file is whole.", name, result.errors));
    };
    Command changes = flags;
    bool usesRenamedSymbols = false;
    const std::vector<std::string> requests = elf::readSharedLibrary(library).value().needed;
    for (const std::string& request : requests) {
      const Dependency* needed = find(request);
      if (needed == nullptr || nameOf(*needed) == request) continue;
      changes = changes + Command{"--replace-needed", request, nameOf(*needed)};
      usesRenamedSymbols |= isLinkedByJava(*needed);
    }
    if (!changes.empty()) run(changes);
    const Dependency* self = find(name);
    if (usesRenamedSymbols || (self != nullptr && isLinkedByJava(*self)))
      run({"--rename-dynamic-symbols", symbolNames_});
    elf::pointToVersions(library);
  }

  const Context& context_;
  fs::path symbolNames_;  ///< A file of old and new names, if any symbol gets one.
};

}  // namespace

std::unique_ptr<Renaming> renameElfLibraries(const Context& context, const std::vector<Dependency>& dependencies) {
  return std::make_unique<ElfRenaming>(context, dependencies);
}

}  // namespace sunda::driver

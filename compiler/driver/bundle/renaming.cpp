#include "driver/bundle/renaming.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include "driver/link/elf.hpp"
#include "driver/link/system_libraries.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kHashLength = 12;

/// The `java` program links this one, so its symbols come before those of any library that is loaded later, whatever
/// that is called. They need new names too.
bool isLinkedByJava(const Dependency& dependency) {
  constexpr const char* name = "libz.so.1";
  return dependency.name == name || dependency.aliases.contains(name);
}

}  // namespace

Renaming::Renaming(const Context& context, const std::vector<Dependency>& dependencies)
    : context_(context), dependencies_(dependencies) {
  std::map<const Dependency*, std::string> contents;
  for (const Dependency& dependency : dependencies) contents[&dependency] = digestFile(dependency.file);
  const auto linkedByJava = llvm::find_if(dependencies, isLinkedByJava);
  for (const Dependency& dependency : dependencies) {
    llvm::SetVector<const Dependency*> reached;
    reached.insert(&dependency);
    std::vector<std::string> parts;
    for (std::size_t i = 0; i < reached.size(); ++i) {
      parts.push_back(reached[i]->name + contents.at(reached[i]));
      for (const std::string& request : reached[i]->needed) {
        // Those keep their names, so two bundles with different ones can still share the rest.
        const Dependency* needed = find(request);
        if (needed != nullptr && !comesWithTheCompiler(needed->name)) reached.insert(needed);
      }
    }
    digests_[dependency.name] = digestValues(parts);
  }

  if (linkedByJava == dependencies.end()) return;
  std::string names;
  const elf::SharedLibrary library = elf::readSharedLibrary(linkedByJava->file).value();
  for (const elf::SharedLibrary::Export& symbol : library.exports) {
    if (symbol.isFunction)
      names += fmt::format("{0} {0}_{1}\n", symbol.name, digestOf(*linkedByJava).substr(0, kHashLength));
  }
  symbolNames_ = context.cache.scratchPath("symbols");
  writeFile(symbolNames_, names);
}

std::string Renaming::nameOf(const Dependency& dependency) const {
  std::string name = dependency.name;
  if (comesWithTheCompiler(name)) return name;
  return name.insert(std::min(name.find(".so"), name.size()), "-" + digestOf(dependency).substr(0, kHashLength));
}

fs::path Renaming::rewrite(const Dependency& dependency) const {
  fs::path copy = context_.cache.scratchPath("bundled");
  fs::copy_file(dependency.file, copy);
  fs::permissions(copy, fs::perms::owner_write, fs::perm_options::add);
  // It then uses the run path of the binding's library, which is the bundle's folder.
  patch(copy, {"--remove-rpath", "--set-soname", nameOf(dependency)}, dependency.name);
  return copy;
}

void Renaming::rewriteOwn(const fs::path& library) const { patch(library, {}, "the binding's library"); }

void Renaming::patch(const fs::path& library, const Command& flags, const std::string& name) const {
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
  if (usesRenamedSymbols || (self != nullptr && isLinkedByJava(*self))) run({"--rename-dynamic-symbols", symbolNames_});
  elf::pointToVersions(library);
}

const Dependency* Renaming::find(const std::string& request) const {
  const std::string name = fs::path(request).filename();
  const auto found = llvm::find_if(
      dependencies_, [&](const Dependency& each) { return each.name == name || each.aliases.contains(name); });
  return found == dependencies_.end() ? nullptr : &*found;
}

}  // namespace sunda::driver

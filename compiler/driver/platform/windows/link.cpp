#include "driver/platform/windows/link.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include "driver/inherit/cpp_library.hpp"
#include "driver/platform/stand_ins.hpp"
#include "driver/platform/windows/coff.hpp"
#include "driver/platform/windows/system.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> searchedFolders(const Context& context, const Command& flags) {
  std::vector<fs::path> folders = libraryFolders(flags);
  llvm::append_range(folders, context.toolchain.system.libraryFolders);
  return folders;
}

fs::path findNamed(const Context& context, const std::vector<fs::path>& folders, const std::string& flag) {
  for (const fs::path& folder : folders) {
    for (const std::string& name : fileNamesFor(context, flag)) {
      if (std::error_code ignored; fs::exists(folder / name, ignored)) return folder / name;
    }
  }
  reportMissingLibrary(context, flag.substr(2));
}

/// The runtime and the binding free each other's memory, so they must have one C library.
void requireUcrt(const Context& context, const fs::path& library) {
  if (!llvm::is_contained(coff::readSharedLibrary(library).value().needed, "msvcrt.dll")) return;
  throw InputError(
      fmt::format("{} is a MinGW for msvcrt.dll, and Sunda needs one for the UCRT. Name such a sysroot, "
                  "or leave it out and run sunda sysroot {}.",
                  displayPath(context.target.sysroot), context.target.name));
}

/// Each DLL after those that it needs, with its path on this machine. The runtime loads them in this order.
std::string printNeeds(const std::vector<Dependency>& dependencies) {
  std::set<const Dependency*> seen;
  std::string lines;
  const auto visit = [&](const auto& self, const Dependency* dll) -> void {
    if (dll == nullptr || !seen.insert(dll).second) return;
    for (const std::string& request : dll->needed) self(self, findRequested(dependencies, request));
    lines += fmt::format("{}\t{}\n", dll->name, dll->file.string());
  };
  for (const Dependency& dll : dependencies) visit(visit, &dll);
  return lines;
}

}  // namespace

std::vector<fs::path> findCoffInputs(const Context& context, const Command& flags) {
  const std::vector<fs::path> folders = searchedFolders(context, flags);
  std::vector<fs::path> files;
  for (const std::string& flag : flags) {
    if (flag.starts_with("-l")) {
      files.push_back(findNamed(context, folders, flag));
    } else if (std::error_code ignored; !flag.starts_with('-') && fs::is_regular_file(flag, ignored)) {
      files.push_back(resolvePath({}, flag));
    }
  }
  llvm::append_range(files, implicitLinkInputs(context.toolchain.system));
  return files;
}

LibraryNeeds standInForMissing(SymbolGraph& graph) {
  const std::vector<std::string> symbols = graph.findAllMissing();
  if (const std::vector<std::string> needed = graph.findMissingAtStart(); !needed.empty()) {
    throw InputError(fmt::format(
        "the native library does not link: it needs '{}' as it loads, which nothing defines. Link every library that "
        "the source files and static libraries need.",
        llvm::demangle(needed.front())));
  }
  LibraryNeeds needs;
  for (const auto& [number, symbol] : llvm::enumerate(symbols))
    needs.standIns += printStandIn(number, symbol, "The binding");
  // lld would make these addresses itself, but then drop what they point at.
  for (const auto& [number, symbol] : llvm::enumerate(graph.findFalseImports())) {
    needs.standIns += fmt::format(
        "void sundaOwn{0}() __asm__({1:?});\n[[gnu::selectany]] void (*sundaAddress{0})() __asm__({2:?}) = "
        "sundaOwn{0};\n",
        number, symbol, std::string(coff::kAddressPrefix) + symbol);
  }
  return needs;
}

Linked linkDll(const Context& context, const Libraries& libraries, LinkJob job) {
  const std::vector<std::string> folders(libraries.searchFolders().begin(), libraries.searchFolders().end());
  const Command flags = job.flags + Command{"-Wl,--no-insert-timestamp"} + libraries.inputs().flags;
  // Windows has no C++ library, so the binding holds its own, unless it has to share one with a DLL.
  job.flags = flags + Command{"-static-libstdc++", "-static-libgcc"};
  shareCppLibrary(libraries, job, {"pthread_create", "pthread_detach", "pthread_join", "pthread_self"});
  fs::path library = runLink(context, job);
  std::vector<Dependency> dependencies = findDependencies(context, library, folders);
  const bool holdsCppLibrary =
      findRequested(dependencies, "libstdc++-6.dll") == nullptr && !inheritsSharedCppLibrary(context.config);
  if (!holdsCppLibrary) {
    job.aliases.clear();
    job.flags = flags;
    std::erase(job.flags, "-l:libwinpthread.a");
    job.flags.emplace_back("-pthread");
    library = runLink(context, job);
    dependencies = findDependencies(context, library, folders);
  }
  requireUcrt(context, library);

  Linked linked{.library = readFile(library), .portable = {.link = std::move(job), .searchFolders = folders}};
  linked.native.holdsCppLibrary = holdsCppLibrary;
  for (const Dependency& dll : dependencies) linked.native.sharedLibraries.push_back(dll.name);
  if (!dependencies.empty()) linked.notes["needs.txt"] = printNeeds(dependencies);
  return linked;
}

}  // namespace sunda::driver

#include "driver/bundle/dependencies.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <deque>

#include "driver/link/elf.hpp"
#include "driver/link/search_paths.hpp"
#include "driver/link/system_libraries.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// A graphics card's driver must match the kernel's half of it.
bool isDriver(llvm::StringRef name) {
  return name.starts_with("libnvidia-") ||
         llvm::is_contained({"libcuda.so.1", "libEGL.so.1", "libGL.so.1", "libGLX.so.0", "libOpenGL.so.0"}, name);
}

struct Need {
  std::string request;  ///< A file name, or the path of a library that has no SONAME.
  std::string user;
  std::vector<fs::path> folders;
};

struct Found {
  fs::path file;
  elf::SharedLibrary library;
};

Found locate(const Need& need, const target::Target& target) {
  // An absolute request replaces the folder.
  for (const fs::path& folder : need.folders) {
    const fs::path file = folder / need.request;
    if (elf::isForAnotherMachine(file, target)) continue;
    if (auto library = elf::readSharedLibrary(file)) return {file, std::move(*library)};
  }
  throw InputError(
      fmt::format("cannot bundle {}, which {} needs: no search folder has it. Install it, or add its folder with -L or "
                  "library-dirs.",
                  need.request, need.user));
}

/// A JVM in the POSIX locale cannot name other files, and the bundle's index has one name on each line.
void requirePlainName(const std::string& name, const Need& need) {
  if (std::ranges::all_of(name, llvm::isPrint)) return;
  throw InputError(
      fmt::format("cannot bundle {:?}, which {} needs: its name is not printable ASCII. Rename it.", name, need.user));
}

}  // namespace

std::vector<Dependency> findDependencies(const fs::path& library, const std::vector<fs::path>& folders,
                                         const target::Target& target) {
  std::deque<Need> needs;
  const elf::SharedLibrary root = elf::readSharedLibrary(library).value();
  for (const std::string& request : root.needed) needs.push_back({request, "the binding", folders});

  // Breadth first, and the first file of each name wins, as in the loader.
  std::vector<Dependency> dependencies;
  std::set<std::string> names;
  for (; !needs.empty(); needs.pop_front()) {
    const Need& need = needs.front();
    const std::string name = fs::path(need.request).filename();
    if (comesWithTheMachine(name) || isDriver(name) || !names.insert(name).second) continue;
    requirePlainName(name, need);
    const Found found = locate(need, target);
    const fs::path file = fs::canonical(found.file);
    if (const auto same = std::ranges::find(dependencies, file, &Dependency::file); same != dependencies.end()) {
      same->aliases.insert(name);
      continue;
    }
    dependencies.push_back({.name = name, .file = file, .needed = found.library.needed});
    // The loader knows a library by its SONAME too, and looks for no other file of that name.
    const std::string soname = fs::path(found.library.soname).filename();
    requirePlainName(soname, need);
    if (!soname.empty() && names.insert(soname).second) dependencies.back().aliases.insert(soname);

    std::vector<fs::path> ownFolders = expandRunPath(found.library.runPath, found.file.parent_path());
    llvm::append_range(ownFolders, need.folders);
    for (const std::string& request : found.library.needed) {
      needs.push_back({request, displayPath(found.file), ownFolders});
    }
  }
  std::ranges::sort(dependencies, {}, &Dependency::name);
  return dependencies;
}

}  // namespace sunda::driver

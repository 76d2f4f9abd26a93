#include "driver/platform/linux/library_flags.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/SetVector.h>

#include "driver/platform/linux/search_paths.hpp"
#include "driver/platform/linux/system_libraries.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;
using File = Libraries::File;
using Files = llvm::SetVector<const File*>;

/// By name, since a library with no SONAME would otherwise be recorded with its whole path.
Command flagsToLink(const Files& files) {
  Command flags;
  for (const File* file : files) {
    flags = flags + Command{"-L" + file->path.parent_path().string(), "-l:" + file->path.filename().string()};
  }
  return flags;
}

/// The file that the loader asks for. The linker may have read a link to it from another folder.
fs::path loadedPath(const File& file) {
  const std::string& soname = file.shared->soname;
  if (soname.empty()) return file.path;
  const fs::path beside = file.path.parent_path() / soname;
  return fs::exists(beside) ? beside : fs::canonical(file.path).parent_path() / soname;
}

std::vector<fs::path> runPathFor(const Context& context, const Libraries& libraries, const Files& added) {
  std::vector<fs::path> folders = context.toolchain.runPath;
  std::vector<fs::path> usual;
  for (const File& file : libraries.files()) {
    if (!file.shared || (file.isIndirect && !added.contains(&file))) continue;
    // The machine that runs the binding has its own copy of what a sysroot has.
    const bool isInSysroot = !context.target.sysroot.empty() && isBelow(file.path, context.target.sysroot);
    if (isInSysroot || isPartOfGlibcOrJvm(file.path.filename().native())) continue;
    const fs::path folder = loadedPath(file).parent_path();
    (isAlwaysSearched(folder) ? usual : folders).push_back(folder);
  }
  // The toolchain has its own copies of common libraries, which must not hide the system's.
  const fs::path own = context.installation.openMp().parent_path();
  if (!llvm::is_contained(context.toolchain.runPath, own) && std::erase(folders, own) > 0) {
    llvm::append_range(folders, usual);
    folders.push_back(own);
  }
  std::set<fs::path> listed;
  std::erase_if(folders, [&](const fs::path& folder) { return !listed.insert(folder).second; });
  return folders;
}

}  // namespace

LibraryFlags libraryFlagsFor(const Context& context, const Libraries& libraries,
                             const std::vector<std::string>& undefined) {
  LibraryFlags result;
  Files always;
  for (const File& file : libraries.files()) {
    if (file.isStray) always.insert(&file);
    if (!file.shared || !file.shared->needsExecutableStack) continue;
    result.executableStacks.push_back(loadedPath(file));
    if (file.isIndirect) always.insert(&file);
    for (const File* dependency : file.dependencies) {
      if (dependency->isIndirect && !dependency->isSystem) always.insert(dependency);
    }
  }
  Files ifUsed;
  for (const std::string& symbol : undefined) {
    const Libraries::Provider* provider = libraries.find(symbol);
    if (provider != nullptr && provider->file->isIndirect) ifUsed.insert(provider->file);
  }
  result.flags = libraries.inputs().flags + Command{"-Wl,--push-state,--no-as-needed"} + flagsToLink(always) +
                 Command{"-Wl,--as-needed"} + flagsToLink(ifUsed) + Command{"-Wl,--pop-state"};
  always.set_union(ifUsed);
  result.runPath = runPathFor(context, libraries, always);
  return result;
}

}  // namespace sunda::driver

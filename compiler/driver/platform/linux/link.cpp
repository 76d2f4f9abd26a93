#include "driver/platform/linux/link.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>

#include "driver/inherit/cpp_library.hpp"
#include "driver/platform/linux/elf.hpp"
#include "driver/platform/linux/library_flags.hpp"
#include "driver/platform/platform.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

Command runPathFlags(const std::vector<fs::path>& folders) {
  Command flags;
  for (const fs::path& folder : folders) flags = flags + Command{"-Xlinker", "-rpath=" + folder.string()};
  return flags;
}

/// The thunks must then use the same copy as that library.
bool anyNeedsCppLibrary(const Libraries& libraries) {
  return llvm::any_of(libraries.files(), [](const Libraries::File& file) {
    return file.shared && llvm::is_contained(file.shared->needed, "libstdc++.so.6");
  });
}

}  // namespace

std::vector<fs::path> findElfInputs(const Context& context, const Command& flags) {
  const fs::path dependencies = context.cache.scratchPath("libraries.d");
  const ProcessResult result =
      runProcess(context.toolchain.link + flags +
                 Command{"-o", "/dev/null", "-Xlinker", "--dependency-file=" + dependencies.string()});
  if (result.status != 0) {
    const llvm::StringRef name = llvm::StringRef(result.errors).split("unable to find library -l").second;
    if (!name.empty()) reportMissingLibrary(context, name.split('\n').first.str());
    throw InputError(fmt::format("the libraries cannot be linked:\n{}Check the link flags.", result.errors));
  }
  std::vector<fs::path> files;
  for (const std::string& file : readDependencyFile(dependencies)) files.push_back(resolvePath({}, file));
  return files;
}

Linked linkElf(const Context& context, const Libraries& libraries, LinkJob job,
               const std::vector<std::string>& undefined) {
  job.flags.emplace_back("-Wl,--undefined-version,-z,defs,-z,now,-O2");
  const bool holdsCppLibrary = context.toolchain.system.hasNewCppLibrary && !anyNeedsCppLibrary(libraries) &&
                               !inheritsSharedCppLibrary(context.config);
  if (holdsCppLibrary) {
    job.flags.emplace_back("-static-libstdc++");
    shareCppLibrary(libraries, job);
  }
  const LibraryFlags linked = libraryFlagsFor(context, libraries, undefined);
  // Making the stacks executable removes the JVM's guard pages, so that an overflow would crash it. It puts them back
  // only if the library that it loads itself asks for such stacks.
  const bool hasExecutableStack = !linked.executableStacks.empty();
  if (hasExecutableStack) job.flags.emplace_back("-Wl,-z,execstack");
  // The old kind of run path comes before LD_LIBRARY_PATH, and holds for the dependencies' needs too.
  Linked result{.portable = {.link = job}, .native = {.holdsCppLibrary = holdsCppLibrary}};
  for (const Libraries::File& file : libraries.files()) {
    const std::string name = file.path.filename();
    if (file.shared && !file.isSystem && !file.isIndirect && !libraries.platform().comesWithTheMachine(context, name))
      result.native.sharedLibraries.push_back(name);
  }
  std::ranges::sort(result.native.sharedLibraries);
  result.portable.link.flags =
      job.flags + runPathFlags({"$ORIGIN"}) + linked.flags + Command{"-Wl,--disable-new-dtags"};
  if (hasExecutableStack) job.flags = job.flags + runPathFlags({"$ORIGIN"});
  job.flags = job.flags + Command{"-Wl,--enable-new-dtags"} + linked.flags + runPathFlags(linked.runPath);

  const fs::path library = runLink(context, job);
  result.library = readFile(library);
  std::vector<std::string>& folders = result.portable.searchFolders;
  llvm::append_range(folders, elf::readSharedLibrary(library).value().runPath);
  std::erase(folders, library.parent_path());
  llvm::append_range(folders, libraries.searchFolders());
  // The runtime's StackCopies.java reads this.
  if (hasExecutableStack)
    result.notes["executable-stacks.txt"] = fmt::to_string(fmt::join(linked.executableStacks, "\n"));
  return result;
}

}  // namespace sunda::driver

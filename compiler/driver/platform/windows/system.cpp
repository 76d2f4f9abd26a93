#include "driver/platform/windows/system.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include "driver/platform/sysroot_layout.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// The folder that has the C library's `include` and `lib`.
fs::path findCLibrary(const SysrootLayout& layout, const target::Target& target) {
  for (const fs::path& folder : {layout.root / "usr", layout.root / layout.triple, layout.root}) {
    if (!layout.gcc.empty() && fs::exists(folder / "lib/dllcrt2.o")) return folder;
  }
  throw InputError(fmt::format(
      "{} is no sysroot of MinGW-w64 with GCC's libraries. Name the folder that has lib/gcc/{}, or leave it out and "
      "run sunda sysroot {}.",
      displayPath(target.sysroot), target.triple, target.name));
}

}  // namespace

System findMingw(const target::Target& target) {
  const SysrootLayout layout = surveySysroot(target);
  const fs::path root = findCLibrary(layout, target);
  System system{.flags = {"--target=" + target.triple, "--sysroot=" + root.string(), "-B" + layout.gcc.string(),
                          // A strict -std hides M_PI here, and not on Linux.
                          "-D_USE_MATH_DEFINES",
                          // GCC's own function reads thread-locals as Clang does not write them. The glue has this one.
                          "-D__once_proxy=sunda_once_proxy"},
                .firstLibraries = {"-l:libwinpthread.a"},
                .lastLibraries = {"-Wl,-L" + layout.gcc.string()},
                .libraryFolders = {layout.gcc, root / "lib"}};
  if (const fs::path headers = layout.gcc / "include/c++"; fs::exists(headers)) {
    for (const fs::path& folder : {headers, headers / layout.triple, headers / "backward"})
      system.flags = system.flags + Command{"-stdlib++-isystem", folder};
  }
  return system;
}

std::vector<fs::path> implicitLinkInputs(const System& system) {
  std::vector<fs::path> files;
  for (const char* name :
       {"dllcrt2.o", "libstdc++.a", "libmingw32.a", "libgcc.a", "libgcc_eh.a", "libmoldname.a", "libmingwex.a",
        "libmsvcrt.a", "libadvapi32.a", "libshell32.a", "libuser32.a", "libkernel32.a"}) {
    for (const fs::path& folder : system.libraryFolders) {
      if (fs::exists(folder / name)) files.push_back(folder / name);
    }
  }
  return files;
}

bool isOnlyTheMachines(std::string_view name) {
  return name.starts_with("api-ms-") || name.starts_with("ext-ms-") ||
         llvm::is_contained({"jvm.dll", "kernel32.dll", "msvcrt.dll", "ntdll.dll", "ucrtbase.dll", "vcruntime140.dll"},
                            name);
}

bool isPartOfWindowsOrJvm(const System& system, std::string_view name) {
  if (name == "msvcp140.dll" || name == "vcruntime140_1.dll") return true;
  // MinGW has an import library for each of Windows' own.
  return fs::exists(system.libraryFolders.back() / fmt::format("lib{}.a", fs::path(name).stem().string()));
}

}  // namespace sunda::driver

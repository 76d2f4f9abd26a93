#include "driver/platform/linux/system.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <array>

#include "driver/platform/sysroot_layout.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// The folder of the GCC whose standard library this machine's `c++` uses: `/usr/lib/gcc/x86_64-linux-gnu/12`.
std::optional<fs::path> findInstalledGcc() {
  const std::optional<std::string> compiler = findProgram("c++");
  if (!compiler) return std::nullopt;
  const ProcessResult result = runProcess({*compiler, "-print-file-name=crtbegin.o"});
  const fs::path file = llvm::StringRef(result.output).trim().str();
  if (result.status != 0 || !file.is_absolute()) return std::nullopt;
  return resolvePath({}, file).parent_path();
}

System inSysroot(const target::Target& target) {
  const SysrootLayout layout = surveySysroot(target);
  if (layout.gcc.empty()) {
    throw InputError(
        fmt::format("{} is no sysroot for {}: GCC's libraries are not in it or beside it. Name one that has lib/gcc or "
                    "usr/lib/gcc, or leave it out.",
                    displayPath(target.sysroot), target.name));
  }
  System system{.flags = {"--target=" + layout.triple, "--sysroot=" + layout.root.string(),
                          "--gcc-install-dir=" + layout.gcc.string()},
                .libraryFolders = {layout.root / "usr/lib" / layout.triple},
                .hasNewCppLibrary = !isBelow(layout.gcc, layout.root)};
  if (layout.root != "/")
    llvm::append_range(system.libraryFolders, std::array{layout.root / "usr/lib64", layout.root / "usr/lib"});
  return system;
}

System ofThisMachine(const Installation& installation, const target::Target& target) {
  const std::optional<fs::path> gcc = findInstalledGcc();
  // Clang finds a distribution's headers only under the triple as its GCC spells it.
  const std::string triple = gcc ? gcc->parent_path().filename() : "";
  if (!gcc || !target.isNamedBy(triple)) {
    const fs::path sysroot = installation.toolchain / target.triple / "sysroot";
    return {.flags = {"--target=" + target.triple, "--sysroot=" + sysroot.string()},
            .runPath = installation.toolchain / "lib"};
  }
  // GNU's linker looks in these, and Clang does not. A plain -L would come before the system's folders.
  return {.flags = {"--target=" + triple, "--gcc-install-dir=" + gcc->string()},
          .lastLibraries = {"-Wl,-L/usr/local/lib/" + triple, "-Wl,-L/usr/local/lib64", "-Wl,-L/usr/local/lib"}};
}

}  // namespace

System findLinuxSystem(const Installation& installation, const target::Target& target) {
  System system = target.sysroot.empty() ? ofThisMachine(installation, target) : inSysroot(target);
  // Clang ties exception tables to their functions, so that lld can drop both, only for a linker this new.
  system.codeFlags = {"-fno-plt", "-fbinutils-version=2.36"};
  system.lastLibraries.emplace_back("-pthread");
  return system;
}

}  // namespace sunda::driver

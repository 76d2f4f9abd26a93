#include "driver/system.hpp"

#include <llvm/ADT/StringRef.h>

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

std::vector<fs::path> localFolders(const std::string& triple) {
  const fs::path local = "/usr/local";
  return {local / "lib" / triple, local / "lib64", local / "lib"};
}

}  // namespace

System findSystem(const Installation& installation, const target::Target& target) {
  const auto flagsFor = [&](const fs::path& sysroot) {
    return Command{"--target=" + target.triple, "--sysroot=" + sysroot.string()};
  };
  if (fs::exists(target.sysroot / target.triple / "sysroot")) {
    return {.flags = flagsFor(target.sysroot / target.triple / "sysroot") +
                     Command{"--gcc-toolchain=" + target.sysroot.string()}};
  }
  if (!target.sysroot.empty()) return {.flags = flagsFor(target.sysroot)};
  if (const std::optional<fs::path> gcc = findInstalledGcc()) {
    // Clang finds a distribution's headers only under the triple as its GCC spells it.
    const std::string triple = gcc->parent_path().filename();
    if (target.isNamedBy(triple)) {
      return {.flags = {"--target=" + triple, "--gcc-install-dir=" + gcc->string()},
              .libraryFolders = localFolders(triple)};
    }
  }
  return {.flags = flagsFor(installation.toolchain / target.triple / "sysroot"),
          .runPath = installation.toolchain / "lib"};
}

}  // namespace sunda::driver

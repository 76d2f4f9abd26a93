#include "driver/packages.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringRef.h>

#include "config/values.hpp"
#include "support/error.hpp"

namespace sunda::driver {

namespace {

/// This machine's packages are of no use to another target, whose own lie beside its libraries.
std::string foldersOfPackages(const config::Config& config, const System& system) {
  std::vector<std::string> folders;
  for (const auto& list : {config.libraryDirs, system.libraryFolders}) {
    for (const std::filesystem::path& folder : list) folders.push_back(folder / "pkgconfig");
  }
  return fmt::to_string(fmt::join(folders, ":"));
}

}  // namespace

std::vector<Package> findPackages(const Installation& installation, const config::Config& config,
                                  const target::Target& target, const System& system) {
  const bool isCross = !target.sysroot.empty();
  std::vector<std::string> settings;
  if (isCross) settings = {"PKG_CONFIG_PATH=", "PKG_CONFIG_LIBDIR=" + foldersOfPackages(config, system)};
  std::vector<Package> packages;
  for (const std::string& name : config.pkgConfig) {
    // A package of another machine has been moved from the prefix that its file names.
    const Command program = isCross ? Command{installation.pkgconf(), "--define-prefix"}
                                    : Command{findProgram("pkg-config").value_or(installation.pkgconf())};
    const auto ask = [&](const Command& question) {
      return runProcess(program + Command{"--print-errors", "--short-errors"} + question + Command{"--", name},
                        settings);
    };
    const auto require = [&](const std::string& question) {
      const ProcessResult result = ask({question});
      if (result.status == 0) return splitFlags(result.output);
      const std::string fix =
          isCross ? fmt::format(
                        "Add the folder that has its libraries for {}, and pkgconfig/ in that, with -L or library-dirs",
                        target.name)
                  : "Install its development package, or add the folder of its .pc file to PKG_CONFIG_PATH";
      throw InputError(fmt::format("{}pkg-config cannot provide '{}': {}. {}.", config::placePrefix(config, name), name,
                                   llvm::StringRef(result.errors).trim().str(), fix));
    };
    packages.push_back({.compileFlags = config::meaningfulFlags(require("--cflags"), {}),
                        .libraries = config::linkFlags(require("--libs"), {}),
                        .staticLibraries = config::linkFlags(splitFlags(ask({"--static", "--libs"}).output), {})});
  }
  return packages;
}

}  // namespace sunda::driver

#include "driver/packages.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include "config/values.hpp"
#include "support/error.hpp"

namespace sunda::driver {

std::vector<Package> findPackages(const Installation& installation, const config::Config& config) {
  std::vector<Package> packages;
  for (const std::string& name : config.pkgConfig) {
    const std::string program = findProgram("pkg-config").value_or(installation.pkgconf());
    const auto ask = [&](const Command& question) {
      return runProcess(Command{program, "--print-errors", "--short-errors"} + question + Command{"--", name});
    };
    const auto require = [&](const std::string& question) {
      const ProcessResult result = ask({question});
      if (result.status == 0) return splitFlags(result.output);
      throw InputError(fmt::format(
          "{}pkg-config cannot provide '{}': {}. Install its development package, or add the folder of its .pc file "
          "to PKG_CONFIG_PATH.",
          config::placePrefix(config, name), name, llvm::StringRef(result.errors).trim().str()));
    };
    packages.push_back({.compileFlags = config::meaningfulFlags(require("--cflags"), {}),
                        .libraries = config::linkFlags(require("--libs"), {}),
                        .staticLibraries = config::linkFlags(splitFlags(ask({"--static", "--libs"}).output), {})});
  }
  return packages;
}

}  // namespace sunda::driver

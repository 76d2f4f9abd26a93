#include "driver/sysroots.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/StringExtras.h>

#include "driver/cache.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// The packages in the target's file of conda's.
Command packagesOf(const std::string& name, const Installation& installation) {
  const std::string text = readFile(installation.sysrootPackages(name));
  Command packages;
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    if (line.consume_front("  - ")) packages.push_back(line.str());
  }
  return packages;
}

/// A checkout's build has its own. One in the cache is named after its packages, so an upgrade may ask for another.
fs::path ownSysroot(const std::string& name, const Installation& installation) {
  if (fs::exists(installation.sysroot(name))) return fs::canonical(installation.sysroot(name));
  return Cache::defaultFolder() / "sysroots" /
         fmt::format("{}-{:.12}", name, digestValues(packagesOf(name, installation)));
}

fs::path markOfCompletion(const fs::path& sysroot) { return sysroot / ".complete"; }

std::string findConda() {
  for (const char* name : {"micromamba", "mamba", "conda"}) {
    if (const std::optional<std::string> program = findProgram(name)) return *program;
  }
  throw InputError(
      "a sysroot comes from conda-forge, and there is no micromamba, mamba or conda on PATH. Install one, or give "
      "sunda build a sysroot of your own with --sysroot.");
}

}  // namespace

target::Target findTarget(const std::string& name, const config::Config& config, const Installation& installation) {
  target::Target target = target::named(name).value();
  if (const auto given = config.sysroots.find(name); given != config.sysroots.end()) {
    target.sysroot = given->second;
    if (std::error_code ignored; fs::is_directory(target.sysroot, ignored)) return target;
    throw InputError(
        fmt::format("{}: there is no such folder. Check the sysroot of {}.", displayPath(target.sysroot), name));
  }
  if (name == target::host().name) return target;
  target.sysroot = ownSysroot(name, installation);
  if (fs::exists(markOfCompletion(target.sysroot))) return target;
  throw InputError(fmt::format(
      "{0} needs a sysroot, which has its C and C++ libraries. Run sunda sysroot {0}, or name one with --sysroot.",
      name));
}

fs::path fetchSysroot(const std::string& name, const Installation& installation) {
  if (name == target::host().name) {
    throw InputError(fmt::format("{} is this machine, which needs no sysroot. Name another target.", name));
  }
  fs::path sysroot = ownSysroot(name, installation);
  if (fs::exists(markOfCompletion(sysroot))) return sysroot;
  const std::string conda = findConda();
  fs::remove_all(sysroot);
  const ProcessResult result = runProcess(Command{conda, "create", "--yes", "--quiet", "--prefix", sysroot,
                                                  "--override-channels", "--channel", "conda-forge"} +
                                          packagesOf(name, installation));
  if (result.status != 0) {
    throw InputError(fmt::format("{} cannot install the sysroot of {}:\n{}Check the network, and try again.",
                                 displayPath(conda), name, result.errors));
  }
  writeFile(markOfCompletion(sysroot), "");
  return sysroot;
}

}  // namespace sunda::driver

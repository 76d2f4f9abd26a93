#include "driver/installation.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace sunda::driver {

namespace fs = std::filesystem;

Installation findInstallation() {
  const fs::path prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
  // An installed Sunda has a toolchain of its own. One in a checkout uses that which built it.
  const fs::path ownToolchain = prefix / "libexec/sunda/toolchain";
  Installation found{.prefix = prefix, .toolchain = fs::exists(ownToolchain) ? ownToolchain : SUNDA_TOOLCHAIN};
  for (const fs::path& part : {found.worker(), found.runtimeJar(), found.includeDir(), found.clang(), found.javac()}) {
    if (!fs::exists(part)) {
      throw std::runtime_error(fmt::format("{} is missing. Build or install Sunda again.", part.string()));
    }
  }
  return found;
}

}  // namespace sunda::driver

#include "build/installation.hpp"

#include <fmt/format.h>

#include <stdexcept>

namespace sunda::build {

namespace fs = std::filesystem;

Installation findInstallation() {
  Installation found{.prefix = fs::read_symlink("/proc/self/exe").parent_path().parent_path(),
                     .toolchain = SUNDA_TOOLCHAIN};
  for (const fs::path& part : {found.worker(), found.runtimeJar(), found.includeDir(), found.clang(), found.javac()}) {
    if (!fs::exists(part)) {
      throw std::runtime_error(fmt::format("{} is missing. Build or install Sunda again.", part.string()));
    }
  }
  return found;
}

}  // namespace sunda::build

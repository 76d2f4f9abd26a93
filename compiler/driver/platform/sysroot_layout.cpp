#include "driver/platform/sysroot_layout.hpp"

#include <llvm/ADT/StringRef.h>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// The newest for the target, or an empty path.
fs::path findGcc(const fs::path& prefix, const target::Target& target) {
  fs::path newest;
  for (const char* folder : {"lib/gcc", "lib/gcc-cross", "lib64/gcc", "usr/lib/gcc", "usr/lib64/gcc"}) {
    for (const fs::path& triple : entriesOf(prefix / folder)) {
      if (!target.isNamedBy(triple.filename().native())) continue;
      for (const fs::path& version : entriesOf(triple)) {
        const bool isNewer =
            llvm::StringRef(version.filename().native()).compare_numeric(newest.filename().native()) > 0;
        if (isNewer && fs::exists(version / "crtbegin.o")) newest = version;
      }
    }
  }
  return newest;
}

}  // namespace

SysrootLayout surveySysroot(const target::Target& target) {
  const fs::path& given = target.sysroot;
  for (fs::path prefix = given; prefix.has_relative_path(); prefix = prefix.parent_path()) {
    const fs::path gcc = findGcc(prefix, target);
    const std::string triple = gcc.parent_path().filename();
    // A cross compiler keeps the target's files in a folder that is named after it.
    const fs::path own = prefix / triple;
    if (gcc.empty() || (prefix != given && !isBelow(given, own))) continue;
    SysrootLayout layout{.root = given, .gcc = gcc, .triple = triple};
    if (given != prefix && given != own) return layout;
    if (fs::exists(own / "sysroot")) layout.root = own / "sysroot";
    // Debian's cross libraries are in a folder of this machine, whose whole path their linker scripts have.
    if (fs::exists(own / "lib/libc.so")) layout.root = "/";
    return layout;
  }
  return {.root = given, .triple = target.triple};
}

}  // namespace sunda::driver

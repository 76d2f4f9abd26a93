#pragma once

#include <filesystem>
#include <string>

#include "target/target.hpp"

namespace sunda::driver {

/// Where the parts of a sysroot are. It may be a machine's root, a cross compiler's prefix, or a folder in that.
struct SysrootLayout {
  std::filesystem::path root;  ///< Of the C library.
  std::filesystem::path gcc;   ///< Such as `lib/gcc/aarch64-linux-gnu/12`. Empty if there is none.
  std::string triple;          ///< As that GCC spells it.
};

SysrootLayout surveySysroot(const target::Target& target);

}  // namespace sunda::driver

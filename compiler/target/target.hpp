#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace sunda::target {

/// The sizes, in bytes, that C++ leaves to the platform.
struct DataModel {
  unsigned pointerBytes = 8;
  unsigned longBytes = 8;
  unsigned wcharBytes = 4;
  unsigned longDoubleBytes = 16;
};

enum class ObjectFormat : std::uint8_t { Elf };

/// The platform that a binding is built for. Code asks this, and never the machine that Sunda runs on.
struct Target {
  std::string name;    ///< As jars and messages have it: `linux-x86_64`.
  std::string triple;  ///< As Clang has it.
  /// Where the platform's headers and libraries are. Empty for those of this machine.
  std::filesystem::path sysroot;
  DataModel dataModel;
  ObjectFormat objectFormat = ObjectFormat::Elf;

  /// The file of a shared library: `libz.so` for `z`.
  [[nodiscard]] std::string sharedLibraryFile(std::string_view library) const;
};

/// The platform that Sunda runs on.
Target host();

}  // namespace sunda::target

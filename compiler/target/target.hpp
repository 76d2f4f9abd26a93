#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

namespace sunda::target {

enum class Architecture : std::uint8_t { X64, Arm64 };

/// The platform that a binding is built for. Code asks this, and never the machine that Sunda runs on.
/// It has no sizes, since Clang gives the reader those of the triple.
struct Target {
  std::string name;    ///< As jars and messages have it: `linux-x86_64`.
  std::string triple;  ///< As Clang has it.
  /// Where the platform's headers and libraries are. Empty for those of this machine.
  std::filesystem::path sysroot;
  Architecture architecture = Architecture::X64;

  /// The file of a shared library: `libz.so` for `z`.
  [[nodiscard]] std::string sharedLibraryFile(std::string_view library) const;
  /// `libz.a` for `z`.
  [[nodiscard]] std::string staticLibraryFile(std::string_view library) const;
  /// Whether a compiler for `otherTriple` makes code for this platform. Vendors name one platform in many ways.
  [[nodiscard]] bool isNamedBy(std::string_view otherTriple) const;
};

/// The platform that Sunda runs on. Only the command line asks for it, and passes it down.
Target host();

}  // namespace sunda::target

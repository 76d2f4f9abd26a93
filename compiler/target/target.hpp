#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sunda::target {

enum class Architecture : std::uint8_t { X64, Arm64 };
enum class OperatingSystem : std::uint8_t { Linux, Windows };

/// The platform that a binding is built for. Code asks this, and never the machine that Sunda runs on.
/// It has no sizes, since Clang gives the reader those of the triple.
struct Target {
  std::string name;    ///< As jars and messages have it: `linux-x86_64`.
  std::string triple;  ///< As Clang has it.
  /// Where the platform's headers and libraries are. Empty for those of this machine.
  std::filesystem::path sysroot;
  Architecture architecture = Architecture::X64;
  OperatingSystem system = OperatingSystem::Linux;

  /// The file of a shared library: `libz.so` or `z.dll` for `z`.
  [[nodiscard]] std::string sharedLibraryFile(std::string_view library) const;
  /// `libz.a` for `z`.
  [[nodiscard]] std::string staticLibraryFile(std::string_view library) const;
  /// Whether a compiler for `otherTriple` makes code for this platform. Vendors name one platform in many ways.
  [[nodiscard]] bool isNamedBy(std::string_view otherTriple) const;
};

/// Every platform that Sunda builds for, with no sysroot.
std::vector<Target> all();
std::optional<Target> named(std::string_view name);

/// The platform that Sunda runs on. Only the choice of a build's targets asks for it.
Target host();

/// What is wrong with the name of a target, and the fix.
std::optional<std::string> checkName(std::string_view name);

}  // namespace sunda::target

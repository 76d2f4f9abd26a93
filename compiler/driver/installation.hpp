#pragma once

#include <filesystem>
#include <string>

namespace sunda::driver {

/// Where Sunda's own files are.
struct Installation {
  std::filesystem::path prefix;     ///< Holds bin/sunda.
  std::filesystem::path toolchain;  ///< The prefix of the Clang and JDK that Sunda was built with.

  std::filesystem::path executable() const { return prefix / "bin/sunda"; }
  std::filesystem::path worker() const { return prefix / "libexec/sunda/compile-thunks"; }
  std::filesystem::path runtimeJar() const { return prefix / "share/sunda/sunda-runtime.jar"; }
  std::filesystem::path toolJar() const { return prefix / "libexec/sunda/sunda-tool.jar"; }
  std::filesystem::path javacArchive() const { return prefix / "libexec/sunda/javac.jsa"; }
  std::filesystem::path includeDir() const { return prefix / "share/sunda/include"; }
  std::filesystem::path glueDir() const { return prefix / "share/sunda/glue"; }
  std::filesystem::path sysroot(const std::string& target) const { return prefix / "libexec/sunda/sysroots" / target; }
  std::filesystem::path sysrootPackages(const std::string& target) const {
    return prefix / "share/sunda/targets" / (target + ".yml");
  }
  std::filesystem::path clang() const { return toolchain / "bin/clang++"; }
  std::filesystem::path pkgconf() const { return toolchain / "bin/pkgconf"; }
  std::filesystem::path patchelf() const { return toolchain / "bin/patchelf"; }
  std::filesystem::path openMp() const { return toolchain / "lib/libomp.so"; }
  std::filesystem::path jniDir() const { return toolchain / "lib/jvm/include"; }
  std::filesystem::path java() const { return toolchain / "lib/jvm/bin/java"; }
  std::filesystem::path javac() const { return toolchain / "lib/jvm/bin/javac"; }
};

/// The installation that the running program belongs to. Throws if a part is missing.
Installation findInstallation();

}  // namespace sunda::driver

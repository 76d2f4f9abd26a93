#include "target/target.hpp"

#include <fmt/format.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/TargetParser/Triple.h>

namespace sunda::target {

std::string Target::sharedLibraryFile(std::string_view library) const { return fmt::format("lib{}.so", library); }

std::string Target::staticLibraryFile(std::string_view library) const { return fmt::format("lib{}.a", library); }

bool Target::isNamedBy(std::string_view otherTriple) const {
  const llvm::Triple own(llvm::Triple::normalize(triple));
  const llvm::Triple other(llvm::Triple::normalize(otherTriple));
  return own.getArch() == other.getArch() && own.getOS() == other.getOS();
}

Target host() {
  const bool isArm = llvm::Triple(LLVM_HOST_TRIPLE).isAArch64();
  return {.name = isArm ? "linux-arm64" : "linux-x86_64",
          .triple = LLVM_HOST_TRIPLE,
          .architecture = isArm ? Architecture::Arm64 : Architecture::X64};
}

}  // namespace sunda::target

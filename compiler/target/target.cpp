#include "target/target.hpp"

#include <fmt/format.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/TargetParser/Triple.h>

namespace sunda::target {

std::string Target::sharedLibraryFile(std::string_view library) const { return fmt::format("lib{}.so", library); }

Target host() {
  const bool isArm = llvm::Triple(LLVM_HOST_TRIPLE).isAArch64();
  return {.name = isArm ? "linux-arm64" : "linux-x86_64", .triple = LLVM_HOST_TRIPLE};
}

}  // namespace sunda::target

#include "target/target.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/Config/llvm-config.h>
#include <llvm/TargetParser/Triple.h>

#include <algorithm>

namespace sunda::target {

std::string Target::sharedLibraryFile(std::string_view library) const {
  return system == OperatingSystem::Windows ? fmt::format("{}.dll", library) : fmt::format("lib{}.so", library);
}

std::string Target::staticLibraryFile(std::string_view library) const { return fmt::format("lib{}.a", library); }

bool Target::isNamedBy(std::string_view otherTriple) const {
  const llvm::Triple own(llvm::Triple::normalize(triple));
  const llvm::Triple other(llvm::Triple::normalize(otherTriple));
  return own.getArch() == other.getArch() && own.getOS() == other.getOS();
}

std::vector<Target> all() {
  return {{.name = "linux-arm64", .triple = "aarch64-conda-linux-gnu", .architecture = Architecture::Arm64},
          {.name = "linux-x86_64", .triple = "x86_64-conda-linux-gnu"},
          {.name = "windows-x86_64", .triple = "x86_64-w64-mingw32", .system = OperatingSystem::Windows}};
}

std::optional<Target> named(std::string_view name) {
  const std::vector<Target> targets = all();
  const auto found = std::ranges::find(targets, name, &Target::name);
  return found == targets.end() ? std::nullopt : std::optional(*found);
}

Target host() { return named(llvm::Triple(LLVM_HOST_TRIPLE).isAArch64() ? "linux-arm64" : "linux-x86_64").value(); }

std::optional<std::string> checkName(std::string_view name) {
  if (named(name)) return std::nullopt;
  std::vector<std::string> names;
  for (const Target& each : all()) names.push_back(each.name);
  return fmt::format("'{}' is not a target. Use one of {}.", name, fmt::join(names, ", "));
}

}  // namespace sunda::target

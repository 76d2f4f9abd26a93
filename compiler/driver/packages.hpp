#pragma once

#include <string>
#include <vector>

#include "config/config.hpp"
#include "driver/installation.hpp"
#include "driver/system.hpp"
#include "target/target.hpp"

namespace sunda::driver {

/// What pkg-config says of a package, without what Clang or a binding has no use for.
struct Package {
  std::vector<config::CompilerFlag> compileFlags;
  Command libraries;
  /// The same, with what its static libraries need. Empty if pkg-config does not know those packages.
  Command staticLibraries;
};

/// Throws InputError if pkg-config does not know one.
std::vector<Package> findPackages(const Installation& installation, const config::Config& config,
                                  const target::Target& target, const System& system);

}  // namespace sunda::driver

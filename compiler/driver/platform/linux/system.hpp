#pragma once

#include "driver/installation.hpp"
#include "driver/system.hpp"
#include "target/target.hpp"

namespace sunda::driver {

/// The target's own sysroot, or else an installed GCC for it, or else the sysroot that comes with Sunda's toolchain.
System findLinuxSystem(const Installation& installation, const target::Target& target);

}  // namespace sunda::driver

#pragma once

#include <filesystem>
#include <string>

#include "config/config.hpp"
#include "driver/installation.hpp"
#include "target/target.hpp"

namespace sunda::driver {

/// The target of that name, with the sysroot that the settings give it, or else Sunda's own. The host needs none.
/// Throws InputError if there is none.
target::Target findTarget(const std::string& name, const config::Config& config, const Installation& installation);

/// Installs Sunda's own sysroot for a target into the cache, unless it has one, and returns its folder.
/// Throws InputError if that fails.
std::filesystem::path fetchSysroot(const std::string& name, const Installation& installation);

}  // namespace sunda::driver

#pragma once

#include <filesystem>

#include "config/config.hpp"

namespace sunda::config {

/// Reads a `sunda.toml`. Throws InputError with the line of the first mistake.
Config loadConfig(const std::filesystem::path& file);

/// The settings of one of the build's targets: the common ones, and then its own. Throws InputError if those are bad.
Config settingsFor(const Config& config, const std::string& target);

}  // namespace sunda::config

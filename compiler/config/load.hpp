#pragma once

#include <filesystem>

#include "config/config.hpp"

namespace sunda::config {

/// Reads a `sunda.toml`. Throws InputError with the line of the first mistake.
Config loadConfig(const std::filesystem::path& file);

}  // namespace sunda::config

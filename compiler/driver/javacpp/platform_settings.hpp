#pragma once

#include <string>
#include <vector>

#include "config/config.hpp"
#include "driver/javacpp/description.hpp"

namespace sunda::driver {

/// Adds what `@Platform` says after what the command line did. Returns a warning for what has no counterpart.
std::vector<std::string> addPlatformSettings(config::Config& config, const JavacppSettings& settings);

/// `cinclude`, then `include`, without their brackets or quotes.
std::vector<std::string> headersOf(const JavacppSettings& settings);

}  // namespace sunda::driver

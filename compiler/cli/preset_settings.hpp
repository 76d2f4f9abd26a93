#pragma once

#include <string>

#include "config/config.hpp"

namespace sunda::cli {

/// The text of a `sunda.toml` in the current folder that builds the same as a preset's settings do. Throws InputError
/// if they are no preset's.
std::string printPresetSettings(const config::Config& config);

}  // namespace sunda::cli

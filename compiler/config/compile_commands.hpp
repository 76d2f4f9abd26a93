#pragma once

#include <filesystem>

#include "config/config.hpp"

namespace sunda::config {

/// Adds the include folders and macros that a `compile_commands.json` has for the sources most like the headers, and
/// its standard unless `keepStandard`. What the settings already say comes first. Throws InputError.
void addCompileCommands(Config& config, const std::filesystem::path& file, bool keepStandard);

}  // namespace sunda::config

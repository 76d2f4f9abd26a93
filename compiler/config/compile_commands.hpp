#pragma once

#include <filesystem>

#include "config/config.hpp"

namespace sunda::config {

/// Adds the flags that a `compile_commands.json` has for the sources most like the headers. What the settings already
/// say comes first. Throws InputError.
void addCompileCommands(Config& config, const std::filesystem::path& file);

/// Adds what a link command links, but for its own object. The file is a compilation database whose entry has that
/// object as its `file`. Throws InputError.
void addLinkCommand(Config& config, const std::filesystem::path& file);

}  // namespace sunda::config

#pragma once

#include "config/javacpp.hpp"
#include "driver/javacpp/description.hpp"

namespace sunda::driver {

/// Gives the settings the package, the headers to bind and the rules of the preset that is built. Throws InputError.
void addPreset(const Description& description, config::Config& config, config::JavacppInput& input);

}  // namespace sunda::driver

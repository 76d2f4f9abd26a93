#pragma once

#include "config/javacpp.hpp"
#include "driver/javacpp/description.hpp"

namespace sunda::driver {

/// Makes a rule of each of the preset's Infos, and notes in `input` what no rule can say.
void addPresetRules(const Preset& preset, const Description& description, config::Config& config,
                    config::JavacppInput& input);

}  // namespace sunda::driver

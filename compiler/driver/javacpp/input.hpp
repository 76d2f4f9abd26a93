#pragma once

#include <string>

#include "config/config.hpp"
#include "driver/installation.hpp"

namespace sunda::driver {

/// The settings, with what the classes that `--javacpp` names say for this target. Throws InputError.
config::Config withJavacppInput(config::Config config, const std::string& target, const Installation& installation);

}  // namespace sunda::driver

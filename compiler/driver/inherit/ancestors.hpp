#pragma once

#include <string>

#include "config/config.hpp"

namespace sunda::driver {

/// One target's settings, with the bindings that they inherit, and with those bindings' settings and rules.
/// Throws InputError if one is missing, or they do not fit this build or each other.
config::Config withAncestors(config::Config config, const std::string& target);

}  // namespace sunda::driver

#pragma once

#include "config/config.hpp"
#include "read/read.hpp"

namespace sunda::driver {

/// Adds what JavaCPP's profile asks of the reader, if the settings have it. The request then refers to them.
void addProfileLookups(const config::Config& config, read::Request& request);

}  // namespace sunda::driver

#pragma once

#include "driver/judge/protocol.hpp"

namespace sunda::driver {

/// Runs Clang in this process.
Outcome runJob(const Job& job);

}  // namespace sunda::driver

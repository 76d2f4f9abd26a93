#pragma once

#include "build/judge/protocol.hpp"

namespace sunda::build {

/// Runs Clang in this process.
Outcome runJob(const Job& job);

}  // namespace sunda::build

#pragma once

#include <functional>
#include <string>

namespace sunda::driver {

/// Told what the build is doing now. Any thread may call it.
using Progress = std::function<void(const std::string&)>;
/// Told a warning before a long step, which the user may then want to stop. The summary has it too.
using EarlyWarning = std::function<void(const std::string&)>;

}  // namespace sunda::driver

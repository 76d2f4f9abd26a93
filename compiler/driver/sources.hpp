#pragma once

#include <filesystem>
#include <vector>

#include "driver/context.hpp"

namespace sunda::driver {

/// Compiles the user's C and C++ source files, and the runtime's glue, to objects. Throws InputError if one is missing
/// or broken.
std::vector<std::filesystem::path> compileSources(const Context& context);

}  // namespace sunda::driver

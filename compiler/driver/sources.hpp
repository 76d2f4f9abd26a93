#pragma once

#include <filesystem>
#include <vector>

#include "driver/context.hpp"

namespace sunda::driver {

/// Compiles the user's C and C++ source files to objects. Throws InputError if one is missing or broken.
std::vector<std::filesystem::path> compileSources(const Context& context);

/// Compiles the runtime's code that each binding holds a copy of.
std::vector<std::filesystem::path> compileGlue(const Context& context);

}  // namespace sunda::driver

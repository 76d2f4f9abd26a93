#pragma once

#include <filesystem>
#include <vector>

#include "build/context.hpp"

namespace sunda::build {

/// Compiles the user's C and C++ source files to objects. Throws InputError if one is missing or broken.
std::vector<std::filesystem::path> compileSources(const Context& context);

}  // namespace sunda::build

#pragma once

#include "driver/context.hpp"
#include "driver/jar.hpp"

namespace sunda::driver {

/// Compresses some files for the jar, or finds that done in the cache.
JarPart packFiles(const Context& context, const FileTree& files);

}  // namespace sunda::driver

#pragma once

#include "driver/context.hpp"
#include "driver/jar.hpp"

namespace sunda::driver {

/// Returns the class files, from the cache if these sources were compiled against this runtime before.
/// Throws with javac's message if the sources do not compile.
std::optional<JarPart> compileJava(const Context& context, const FileTree& sources);

}  // namespace sunda::driver

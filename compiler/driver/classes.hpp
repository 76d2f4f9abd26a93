#pragma once

#include <optional>
#include <span>

#include "api/products.hpp"
#include "driver/context.hpp"
#include "driver/jar.hpp"

namespace sunda::driver {

/// Returns the class files. It compiles only the sources that differ from the last build's, in their text or their
/// surroundings. Throws with javac's message if they do not compile.
std::optional<JarPart> compileJava(const Context& context, std::span<const api::SourceFile> sources);

}  // namespace sunda::driver

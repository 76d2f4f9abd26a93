#pragma once

#include <span>

#include "api/products.hpp"
#include "driver/context.hpp"
#include "driver/jar.hpp"

namespace sunda::driver {

/// Returns the class files. Throws with javac's message if the sources do not compile.
FileTree compileJava(const Context& context, std::span<const api::SourceFile> sources);

}  // namespace sunda::driver

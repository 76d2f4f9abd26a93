#pragma once

#include <span>

#include "api/products.hpp"
#include "build/context.hpp"
#include "build/jar.hpp"

namespace sunda::build {

/// Returns the class files. Throws with javac's message if the sources do not compile.
FileTree compileJava(const Context& context, std::span<const api::SourceFile> sources);

}  // namespace sunda::build

#pragma once

#include <string_view>

namespace sunda::driver {

/// Whether a file is part of glibc, which works only with the loader that it came with, or is the process's one JVM.
bool isPartOfGlibcOrJvm(std::string_view fileName);

/// Such a library must match the kernel's half of it.
bool isGraphicsDriver(std::string_view fileName);

/// Whether it is a compiler's own library, such as the C++ one. A process shares one copy of each.
bool comesWithTheCompiler(std::string_view fileName);

}  // namespace sunda::driver

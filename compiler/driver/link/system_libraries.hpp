#pragma once

#include <string_view>

namespace sunda::driver {

/// Whether a file is part of glibc, which works only with the loader that it came with, or is the process's one JVM.
bool comesWithTheMachine(std::string_view fileName);

/// Whether it is a compiler's own library, such as the C++ one. A process shares one copy of each.
bool comesWithTheCompiler(std::string_view fileName);

inline bool isSystemLibrary(std::string_view fileName) {
  return comesWithTheMachine(fileName) || comesWithTheCompiler(fileName);
}

}  // namespace sunda::driver

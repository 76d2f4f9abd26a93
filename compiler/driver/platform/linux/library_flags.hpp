#pragma once

#include <string>
#include <vector>

#include "driver/link/libraries.hpp"

namespace sunda::driver {

/// How the native library names the libraries that it needs, and finds them when it is loaded.
struct LibraryFlags {
  Command flags;
  std::vector<std::filesystem::path> runPath;
  /// The libraries that ask for an executable stack. The native library then needs each by name, and what each needs,
  /// so that the runtime can load copies in their place.
  std::vector<std::string> executableStacks;
};

/// For a native library whose objects refer to `undefined`.
LibraryFlags libraryFlagsFor(const Context& context, const Libraries& libraries,
                             const std::vector<std::string>& undefined);

}  // namespace sunda::driver

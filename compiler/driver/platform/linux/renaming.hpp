#pragma once

#include <memory>

#include "driver/bundle/renaming.hpp"

namespace sunda::driver {

/// Gives `libz-1a2b3c4d5e6f.so.1` for `libz.so.1`, with patchelf.
std::unique_ptr<Renaming> renameElfLibraries(const Context& context, const std::vector<Dependency>& dependencies);

}  // namespace sunda::driver

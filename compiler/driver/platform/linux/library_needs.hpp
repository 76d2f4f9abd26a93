#pragma once

#include "driver/platform/platform.hpp"

namespace sunda::driver {

/// What the shared libraries leave for their user to define. The loader would end the process for a missing function.
LibraryNeeds findLibraryNeeds(const Libraries& libraries, SymbolGraph& graph, const std::set<std::string>& replacements,
                              std::vector<std::string>& warnings);

}  // namespace sunda::driver

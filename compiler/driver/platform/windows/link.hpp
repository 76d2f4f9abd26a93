#pragma once

#include "driver/platform/platform.hpp"

namespace sunda::driver {

/// Searches as lld does for MinGW, since there it cannot list what it reads.
std::vector<std::filesystem::path> findCoffInputs(const Context& context, const Command& flags);

/// lld asks for every symbol that an object names, even in code that it then drops. So each missing one is defined,
/// and so is the address of each that a header marks `dllimport`, though it is linked in.
/// Throws InputError if one would be called on loading.
LibraryNeeds standInForMissing(SymbolGraph& graph);

Linked linkDll(const Context& context, const Libraries& libraries, LinkJob job);

}  // namespace sunda::driver

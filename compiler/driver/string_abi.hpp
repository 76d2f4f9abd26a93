#pragma once

#include <string>
#include <vector>

#include "driver/link/libraries.hpp"

namespace sunda::driver {

/// The context's toolchain, changed to the old `std::string` if the libraries' symbols show it and no flag says which
/// to use. It warns if it does that, or if the libraries disagree.
Toolchain withStringsOf(const Libraries& libraries, const Context& context, std::vector<std::string>& warnings);

}  // namespace sunda::driver

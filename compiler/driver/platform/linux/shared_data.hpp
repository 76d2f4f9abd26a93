#pragma once

#include <string_view>

#include "driver/link/libraries.hpp"

namespace sunda::driver {

Sharing chooseElfSharing(std::string_view symbol, const Libraries::Provider& provider);

}  // namespace sunda::driver

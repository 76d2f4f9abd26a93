#pragma once

#include <string_view>

#include "driver/link/elf.hpp"
#include "driver/link/libraries.hpp"

namespace sunda::driver {

/// For data that both the thunks and a shared library define, such as an inline variable: which copy the thunks use.
elf::Sharing chooseSharing(std::string_view symbol, const Libraries::Provider& provider);

}  // namespace sunda::driver

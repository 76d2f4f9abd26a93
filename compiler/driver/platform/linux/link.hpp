#pragma once

#include "driver/platform/platform.hpp"

namespace sunda::driver {

/// Links an empty library, so that the linker itself searches the folders and follows linker scripts.
std::vector<std::filesystem::path> findElfInputs(const Context& context, const Command& flags);

Linked linkElf(const Context& context, const Libraries& libraries, LinkJob job,
               const std::vector<std::string>& undefined);

}  // namespace sunda::driver

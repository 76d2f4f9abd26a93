#pragma once

#include "api/layout.hpp"
#include "driver/link/libraries.hpp"

namespace sunda::driver {

/// Throws InputError, with the likely cause, if a library's debug information has another layout for one of these.
void requireSameLayouts(const Context& context, const Libraries& libraries, const api::Layouts& layouts);

}  // namespace sunda::driver

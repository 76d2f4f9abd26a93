#pragma once

#include "api/api.hpp"
#include "driver/link/libraries.hpp"

namespace sunda::driver {

/// Microsoft's compiler and MinGW agree on C, and on nothing of C++. This throws InputError if a declaration leads to
/// C++ that the former built.
void refuseMicrosoftCpp(const Context& context, const Libraries& libraries, const api::Api& api);

}  // namespace sunda::driver

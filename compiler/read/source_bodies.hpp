#pragma once

#include "read/read.hpp"

namespace sunda::read {

/// Adds what the bodies in the request's source files demand of their arguments.
void readSourceBodies(const Request& request, api::Api& api);

}  // namespace sunda::read

#pragma once

#include "driver/context.hpp"
#include "read/read.hpp"

namespace sunda::driver {

/// Reads the headers as the settings ask. `isDefined` says whether a symbol would link.
api::Api readHeaders(const Context& context, std::function<bool(std::string_view)> isDefined);

}  // namespace sunda::driver

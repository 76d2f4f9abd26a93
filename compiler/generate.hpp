#pragma once

#include <functional>
#include <span>
#include <vector>

#include "api/api.hpp"
#include "api/products.hpp"
#include "config/config.hpp"

namespace sunda {

/// Compiles thunks and returns a verdict for each. The library may use those of every call.
using Judge = std::function<std::vector<api::Verdict>(std::span<const api::Thunk>)>;

/// Plans the binding, has its thunks judged, and prints the table and the Java for the survivors.
api::Products generate(const api::Api& api, const config::Config& config, const Judge& judge);

}  // namespace sunda

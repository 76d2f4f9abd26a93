#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.hpp"
#include "api/products.hpp"
#include "config/config.hpp"
#include "target/target.hpp"

namespace sunda {

/// Compiles thunks and returns a verdict for each. The library may use those of every call.
using Judge = std::function<std::vector<api::Verdict>(std::span<const api::Thunk>)>;

/// Takes the result of a phase, as text for people to read, with a name for its file.
using Dump = std::function<void(std::string_view file, const std::string& text)>;

/// Takes a warning that cannot wait for the end of the build. It is among the products' too.
using Alert = std::function<void(const std::string&)>;

/// Plans the binding, has its thunks judged, and prints the table and the Java for the survivors.
api::Products generate(const api::Api& api, const config::Config& config, const target::Target& target,
                       const Judge& judge, const Dump& dump = nullptr, const Alert& alert = nullptr);

}  // namespace sunda

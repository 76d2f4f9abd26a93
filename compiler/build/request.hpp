#pragma once

#include "config/config.hpp"
#include "read/read.hpp"

namespace sunda::build {

/// What the settings ask of the reader. The request refers to `config`.
read::Request makeRequest(const config::Config& config, std::vector<std::string> command,
                          std::function<bool(std::string_view)> isDefined);

}  // namespace sunda::build

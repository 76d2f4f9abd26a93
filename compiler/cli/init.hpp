#pragma once

#include <optional>
#include <string>
#include <vector>

#include "config/config.hpp"

namespace sunda::cli {

struct Init {
  std::vector<std::string> headers;
  std::string package;
  std::optional<config::Config> javacpp;  ///< What `sunda build` would get from the same flags.
};

/// Writes a commented `sunda.toml` in the current folder. Throws InputError if there is one already.
/// Returns warnings.
std::vector<std::string> writeSettings(const Init& request);

}  // namespace sunda::cli

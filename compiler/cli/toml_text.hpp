#pragma once

#include <string>

namespace sunda::cli {

/// A TOML string with this value. One with line breaks keeps them.
std::string tomlString(const std::string& text);

}  // namespace sunda::cli

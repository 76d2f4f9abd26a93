#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "config/config.hpp"
#include "config/manifest.hpp"

/// How a native library names the ones that it inherits.
///
/// Which file an earlier binding's library is in is only known at run time. So the link gets a stub of it under a long
/// placeholder, and the runtime's Ancestors.java writes the real name over that.
namespace sunda::driver {

inline constexpr std::string_view kPlaceholderPrefix = "sunda-inherits-";

inline std::string placeholderOf(const config::Ancestor& ancestor, std::size_t length) {
  std::string name = std::string(kPlaceholderPrefix) + ancestor.target.identity;
  name.resize(length, '_');
  return name;
}

std::vector<std::string> symbolsOf(const config::Ancestor& ancestor);

/// Those of all the ancestors.
std::vector<std::string> inheritedSymbols(const config::Config& config);

}  // namespace sunda::driver

#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "config/values.hpp"

/// The text of a `rename`, which may have the placeholders `{name}`, `{outer}`, `{*}` and `{0}`, `{1}`...
namespace sunda::config {

Problem checkNewName(std::string_view name);

/// `valueOf` is given what is between the braces.
std::string fillPlaceholders(std::string_view name, const std::function<std::string(const std::string&)>& valueOf);

/// Fills in `{*}` alone.
std::string withWildcard(std::string_view name, std::string_view text);

bool mentionsOuter(std::string_view name);

}  // namespace sunda::config

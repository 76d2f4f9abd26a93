#pragma once

#include <span>
#include <string>
#include <string_view>

#include "api/products.hpp"

namespace sunda::cli {

/// Describes the declarations with a C++ or Java name, which may leave out leading scopes and template arguments.
/// Throws InputError, with the nearest names, if there are none.
std::string explain(std::span<const api::ReportEntry> report, std::string_view name);

}  // namespace sunda::cli

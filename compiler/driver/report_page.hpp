#pragma once

#include <string>
#include <string_view>

#include "driver/installation.hpp"

namespace sunda::driver {

inline constexpr std::string_view reportPageName = "report.html";

/// One page that holds the text of report.json, and the style and script that show it.
std::string printReportPage(const Installation& installation, const std::string& package, std::string_view report);

}  // namespace sunda::driver

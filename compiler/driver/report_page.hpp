#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "driver/installation.hpp"

namespace sunda::driver {

inline constexpr std::string_view reportPageName = "report.html";

/// The folder of the page's markup, style and script.
std::filesystem::path reportPageParts(const Installation& installation);

/// One page that holds the text of report.json, and the style and script that show it.
std::string printReportPage(const Installation& installation, const std::string& package, std::string_view report);

}  // namespace sunda::driver

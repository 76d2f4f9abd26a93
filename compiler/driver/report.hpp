#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/products.hpp"

namespace sunda::driver {

inline constexpr std::string_view reportName = "report.json";

/// The text of report.json, with one declaration on each line.
std::string printReport(std::span<const api::ReportEntry> entries);

/// Throws InputError if the output folder has no report, or one that this version cannot read.
std::vector<api::ReportEntry> loadReport(const std::filesystem::path& output);

}  // namespace sunda::driver

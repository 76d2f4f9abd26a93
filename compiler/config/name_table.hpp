#pragma once

#include <filesystem>
#include <vector>

#include "config/config.hpp"

namespace sunda::config {

/// One renaming rule for each row: a Java name, white space, and a C++ name or type. Throws InputError for a bad row.
std::vector<Rule> readNameTable(const std::filesystem::path& file);

}  // namespace sunda::config

#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "config/config.hpp"

/// What flags and `sunda.toml` have in common: how a value is checked and completed.
namespace sunda::config {

inline constexpr std::string_view defaultFile = "sunda.toml";
inline constexpr std::string_view defaultOutput = "build/sunda";

/// What is wrong with a value, and the fix. Nothing if it is fine.
using Problem = std::optional<std::string>;

Problem checkJavaIdentifier(std::string_view name);
Problem checkJavaPackage(std::string_view name);
/// A class with its package.
Problem checkJavaClass(std::string_view name);
Problem checkStandard(std::string_view standard);
Problem checkDefine(std::string_view define);
/// A C++ function's name, with its namespaces or classes.
Problem checkFunctionName(std::string_view name);

std::string defaultGlobalClass(std::string_view package);

/// An absolute path if the header is found from `folder`, else the name to find on the include path.
std::string resolveHeader(const std::filesystem::path& folder, const std::string& header);

/// `sunda.toml:3: ` if the file names this header, library or package, else nothing.
std::string placePrefix(const Config& config, const std::string& value);

}  // namespace sunda::config

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "config/config.hpp"

/// What can be wrong with the folders that a build uses, which its tools report badly or not at all.
namespace sunda::driver {

/// A warning for each folder to search that does not exist.
std::vector<std::string> missingFolders(const config::Config& config);

/// Throws InputError if the temporary folder is full. Tools' answers pass through it, and would arrive empty.
void requireTemporarySpace();

/// Whether a tool's message says that a file did not fit.
bool tellsOfFullDisk(std::string_view message);

/// Given why a build failed, throws InputError if a full disk is, or may be, the real cause.
void blameFullDisk(const std::string& failure, const std::filesystem::path& cache);

}  // namespace sunda::driver

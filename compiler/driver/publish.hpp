#pragma once

#include <filesystem>

#include "driver/jar.hpp"

namespace sunda::driver {

/// Makes `folder` hold `files`, and removes what else an earlier build put there. Returns whether anything changed.
/// Other files are never touched: it throws InputError rather than replace one.
bool publish(const FileTree& files, const std::filesystem::path& folder);

}  // namespace sunda::driver

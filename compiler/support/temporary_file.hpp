#pragma once

#include <string>

namespace sunda {

/// The path of a new, empty file, which the caller removes.
std::string createTemporaryFile();

}  // namespace sunda

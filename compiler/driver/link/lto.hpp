#pragma once

#include <filesystem>
#include <optional>

#include "driver/link/link_job.hpp"

namespace sunda::driver {

/// An archive or object that was built for link-time optimisation may hold no machine code, but only a compiler's own
/// form of it. For such a file, this returns a copy that is compiled. Throws InputError if it cannot be.
std::optional<StoredObject> compileLtoFile(const Context& context, const std::filesystem::path& file);

}  // namespace sunda::driver

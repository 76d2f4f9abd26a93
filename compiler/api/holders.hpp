#pragma once

#include <cstddef>
#include <limits>

namespace sunda::api {

/// The `holder` of a parameter whose address goes into the object that the function returns.
inline constexpr std::size_t kResultAsHolder = std::numeric_limits<std::size_t>::max();

}  // namespace sunda::api

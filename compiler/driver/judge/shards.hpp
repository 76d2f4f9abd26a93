#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "api/products.hpp"

namespace sunda::driver {

/// The indices of thunks that are compiled as one file.
using Shard = std::vector<std::size_t>;

/// Divides thunks by a hash of their group, so that a change to one group leaves the other shards cached.
/// The result is the same on every machine, which keeps the library reproducible. The largest shard comes first.
std::vector<Shard> assignShards(std::span<const api::Thunk> thunks);

}  // namespace sunda::driver

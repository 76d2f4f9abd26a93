#include "build/judge/shards.hpp"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <bit>

namespace sunda::build {
namespace {

/// Every shard instantiates the common templates again, so below this a second one costs more than it saves.
constexpr std::size_t worthSplitting = 300;
/// Bounds a compiler's memory, and the work that a failure repeats.
constexpr std::size_t shardSize = 1000;

/// A power of two, so that it seldom changes.
std::size_t shardsFor(std::size_t thunks) { return std::bit_ceil((thunks + shardSize - 1) / shardSize); }

}  // namespace

std::vector<Shard> assignShards(std::span<const api::Thunk> thunks) {
  llvm::StringMap<std::size_t> groupSizes;
  for (const api::Thunk& thunk : thunks) ++groupSizes[thunk.group];

  std::vector<Shard> shards(std::max<std::size_t>(shardsFor(thunks.size()), thunks.size() < worthSplitting ? 1 : 2));
  for (std::size_t i = 0; i < thunks.size(); ++i) {
    // A group too large for one shard spreads over several.
    const std::size_t spread = llvm::xxh3_64bits(thunks[i].symbol) % shardsFor(groupSizes[thunks[i].group]);
    shards[(llvm::xxh3_64bits(thunks[i].group) + spread) % shards.size()].push_back(i);
  }
  std::erase_if(shards, [](const Shard& shard) { return shard.empty(); });
  std::ranges::stable_sort(shards, std::greater(), &Shard::size);
  return shards;
}

}  // namespace sunda::build

#include "driver/judge/shards.hpp"

#include <llvm/ADT/StringMap.h>
#include <llvm/Support/xxhash.h>

#include <algorithm>
#include <bit>

namespace sunda::driver {
namespace {

/// Each shard loads the headers and optimises their common inline code again. On large headers that costs as much
/// as a thousand thunks, so shards grow in number until the cores are busy, then in size until memory matters.
/// The count is a power of two, so that it seldom changes.
std::size_t shardsFor(std::size_t thunks) {
  constexpr std::size_t worthSplitting = 300;
  constexpr std::size_t enoughShards = 8;
  const auto shardsOfSize = [&](std::size_t size) { return std::bit_ceil((thunks + size - 1) / size); };
  if (thunks < worthSplitting) return 1;
  return std::max(std::clamp<std::size_t>(shardsOfSize(1000), 2, enoughShards), shardsOfSize(5000));
}

}  // namespace

std::vector<Shard> assignShards(std::span<const api::Thunk> thunks) {
  llvm::StringMap<std::size_t> groupSizes;
  for (const api::Thunk& thunk : thunks) ++groupSizes[thunk.group];

  std::vector<Shard> shards(shardsFor(thunks.size()));
  for (std::size_t i = 0; i < thunks.size(); ++i) {
    // A large group spreads over several.
    const std::size_t spread = llvm::xxh3_64bits(thunks[i].symbol) % shardsFor(groupSizes[thunks[i].group]);
    shards[(llvm::xxh3_64bits(thunks[i].group) + spread) % shards.size()].push_back(i);
  }
  std::erase_if(shards, [](const Shard& shard) { return shard.empty(); });
  std::ranges::stable_sort(shards, std::greater(), &Shard::size);
  return shards;
}

}  // namespace sunda::driver

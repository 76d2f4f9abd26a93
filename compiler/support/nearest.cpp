#include "support/nearest.hpp"

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <set>

namespace sunda {

std::vector<std::string> nearestWords(std::string_view word, const std::vector<std::string>& candidates,
                                      std::size_t limit) {
  const auto tolerance = static_cast<unsigned>(std::max<std::size_t>(2, (word.size() + 2) / 3));
  std::set<std::pair<unsigned, std::string_view>> ranked;
  for (const std::string& candidate : candidates) {
    const unsigned distance = llvm::StringRef(word).edit_distance_insensitive(candidate, true, tolerance);
    if (distance <= tolerance && distance < word.size()) {
      ranked.emplace(distance, candidate);
    } else if (word.size() >= 3 && llvm::StringRef(candidate).contains_insensitive(word)) {
      ranked.emplace(tolerance + candidate.size(), candidate);
    }
  }
  std::vector<std::string> nearest;
  for (const auto& [distance, candidate] : ranked) {
    if (nearest.size() == limit) break;
    nearest.emplace_back(candidate);
  }
  return nearest;
}

}  // namespace sunda

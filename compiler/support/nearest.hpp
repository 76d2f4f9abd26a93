#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sunda {

/// Up to `limit` candidates that `word` could be a misspelling of, nearest first.
std::vector<std::string> nearestWords(std::string_view word, const std::vector<std::string>& candidates,
                                      std::size_t limit);

}  // namespace sunda

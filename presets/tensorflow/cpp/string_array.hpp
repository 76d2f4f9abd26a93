// The members of StringArray that tstring lacks.
#pragma once

#include "checks.hpp"

namespace published {

/// The text, as UTF-8.
inline std::string toString(const tsl::tstring& string) { return string; }

/// The byte at an index.
inline int get(const tsl::tstring& string, std::int64_t pos) {
  checks::requireIndex("Byte", pos, static_cast<std::int64_t>(string.size()));
  return string[pos];
}

/// Changes the byte at an index.
inline tsl::tstring& put(tsl::tstring& string, std::int64_t pos, int c) {
  checks::requireIndex("Byte", pos, static_cast<std::int64_t>(string.size()));
  string[pos] = static_cast<char>(c);
  return string;
}

}  // namespace published

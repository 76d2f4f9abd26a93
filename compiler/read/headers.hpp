#pragma once

#include <memory>
#include <string>

#include "read/read.hpp"
#include "read/translation_unit.hpp"

namespace sunda::read {

struct ParsedHeaders {
  std::unique_ptr<TranslationUnit> unit;
  std::string includes;  ///< The text that was parsed.
};

/// Parses the headers as C++, adapting those that are plain C. Throws InputError if one is missing or broken.
ParsedHeaders parseHeaders(const Request& request);

}  // namespace sunda::read

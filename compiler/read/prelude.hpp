#pragma once

#include <string>

#include "read/roots.hpp"
#include "read/translation_unit.hpp"

namespace sunda::read {

/// The `#include` lines of the standard library with which the first header starts. They may be compiled ahead of it,
/// and then outlive its edits. Empty unless they bring most of the files.
std::string readPrelude(const TranslationUnit& unit, const Roots& roots);

}  // namespace sunda::read

#pragma once

#include <clang/Lex/MacroInfo.h>

#include "read/catalog.hpp"

namespace sunda::read {

/// Adds a function for each set of types that a function-like macro is found to take. One that is no expression is
/// passed over. One that is unwanted, or whose types cannot be found, gets a skip.
void readFunctionMacro(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                       bool isWanted);

}  // namespace sunda::read

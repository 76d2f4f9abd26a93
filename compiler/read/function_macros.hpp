#pragma once

#include <clang/Lex/MacroInfo.h>

#include "read/catalog.hpp"

namespace sunda::read {

/// Adds a function for each set of types that a function-like macro is found to take. One that is no expression is
/// passed over. One that is unwanted, or whose types cannot be found, gets a skip.
void readFunctionMacro(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                       bool isWanted);

/// The same for an object-like macro that names `inner`, which is function-like, or else names a function.
void readForwardingMacro(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                         const clang::MacroInfo* inner);

}  // namespace sunda::read

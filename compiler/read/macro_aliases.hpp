#pragma once

#include <clang/Lex/MacroInfo.h>

#include "read/catalog.hpp"

namespace sunda::read {

/// If an object-like macro is only another name for a function, a function-like macro or a variable that can change,
/// adds that under the macro's name. `parsed` is its expansion, if that is an expression. Returns whether it is such a
/// name.
bool readMacroAlias(Catalog& catalog, const clang::IdentifierInfo& name, const clang::MacroInfo& macro,
                    const clang::Expr* parsed);

}  // namespace sunda::read

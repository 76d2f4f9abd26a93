#pragma once

#include <clang/AST/Expr.h>

#include <string>

#include "read/speller.hpp"

namespace sunda::read {

/// A default argument as an expression for any scope, or nothing if it uses what only its own scope can.
std::string reprintDefault(Speller& source, const clang::Expr& value, const clang::ParmVarDecl& parameter);

}  // namespace sunda::read

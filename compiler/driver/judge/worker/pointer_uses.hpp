#pragma once

#include <clang/AST/Expr.h>

#include <vector>

/// Finds where a function follows its pointer parameters, in the ways that need more than a check on the spot.
namespace sunda::driver {

/// Null for any other statement.
const clang::Stmt* bodyOfLoop(const clang::Stmt& statement);

/// An expression for each parameter that a loop's body is sure to read or write through.
std::vector<clang::Expr*> pointersFollowedBy(clang::Stmt* body);

/// The parameter in `*pointer` or `pointer[i]`, if it is a smart pointer that starts with its address. Else null.
clang::DeclRefExpr* smartPointerFollowedBy(clang::CallExpr& call);

}  // namespace sunda::driver

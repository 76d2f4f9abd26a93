#pragma once

#include <clang/AST/Expr.h>

#include "read/catalog.hpp"

namespace sunda::read {

/// Fills in which objects the function frees or takes over, and which it makes.
void readFates(const clang::FunctionDecl& function, api::Function& result);

/// What the function does to one parameter's object, or with no index to `this`.
api::Fate fateOf(const clang::FunctionDecl& function, std::optional<unsigned> parameter, unsigned depth = 0);
/// The same by attributes alone.
api::Fate declaredFateOf(const clang::FunctionDecl& function, unsigned index);

/// The pointer that a statement gives to a standard smart pointer, or to a container of them. Otherwise null.
const clang::Expr* takenBy(const clang::Stmt& statement);
/// The local smart pointer that a statement releases and returns. Otherwise null.
const clang::DeclRefExpr* guardReturnedBy(const clang::Stmt& statement);
/// The local smart pointers that a statement's own children release, with no use for the result.
std::vector<const clang::DeclRefExpr*> guardsDroppedIn(const clang::Stmt& statement);
/// The mentions of a parameter in `if (--p->count == 0) thing_delete(p);`, where that function is out of sight.
std::vector<const clang::Expr*> freedAtZero(const clang::FunctionDecl& definition, const clang::ParmVarDecl* parameter);

}  // namespace sunda::read

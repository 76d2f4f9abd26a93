#pragma once

#include <clang/AST/DeclCXX.h>
#include <clang/AST/ExprCXX.h>

#include <vector>

/// What the analyses of function bodies share.
namespace sunda::read {

/// The function with its body, or its template's. Null if the headers have neither.
const clang::FunctionDecl* definitionOf(const clang::FunctionDecl& function);

/// Every statement and expression of a definition, its constructor's initialisers included, outermost first.
std::vector<const clang::Stmt*> nodesOf(const clang::FunctionDecl& definition);
std::vector<const clang::Stmt*> nodesOf(const clang::Stmt& statement);

/// The expression, if it only names the variable, perhaps with casts. A null variable stands for `this`.
const clang::Expr* mentionOf(const clang::ValueDecl* variable, const clang::Expr* expression);
bool mentions(const clang::Stmt& statement, const clang::ValueDecl* declaration);

/// What a `delete` or a call of `free` frees. Null for any other statement.
const clang::Expr* freedBy(const clang::Stmt& statement);

}  // namespace sunda::read

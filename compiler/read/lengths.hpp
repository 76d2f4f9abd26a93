#pragma once

#include <clang/AST/Decl.h>

#include "api/api.hpp"

/// `definition` is what `certainBodyOf(declaration)` gave.
namespace sunda::read {

/// Finds a parameter that a method uses, unchecked, as an index into one of its class's arrays or vectors.
void readIndex(const clang::FunctionDecl& declaration, const clang::FunctionDecl& definition, api::Function& function);

/// Finds how much there is behind the pointer that a function returns.
void readResultExtent(const clang::FunctionDecl& declaration, const clang::FunctionDecl& definition,
                      api::Function& function);

}  // namespace sunda::read

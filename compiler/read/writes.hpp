#pragma once

#include <clang/AST/Decl.h>

namespace sunda::read {

/// Whether a method's body is seen to change its own object.
bool writesReceiver(const clang::FunctionDecl& method);

/// Whether one's result can stand for the other's, as they differ at most by `const`.
bool haveLikeResults(const clang::FunctionDecl& one, const clang::FunctionDecl& other);

}  // namespace sunda::read

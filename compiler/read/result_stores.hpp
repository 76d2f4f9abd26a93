#pragma once

#include <clang/AST/Decl.h>

namespace sunda::read {

/// Whether the body puts a parameter's address in the smart pointer or standard container that it returns.
bool isStoredInResult(const clang::FunctionDecl& function, unsigned index);

}  // namespace sunda::read

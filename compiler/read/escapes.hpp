#pragma once

#include <clang/AST/Decl.h>
#include <llvm/ADT/SmallPtrSet.h>

namespace sunda::read {

/// Whether the function's body shows that a pointer or reference parameter does not outlive the call.
/// Only uses that are known to be harmless pass, so any doubt gives false.
bool isProvenTransient(const clang::FunctionDecl& function, unsigned index);
/// The same for `this`.
bool isReceiverTransient(const clang::FunctionDecl& method);

/// Expressions that name a variable.
using Mentions = llvm::SmallPtrSet<const clang::Stmt*, 4>;
/// The same for a parameter or local variable of a definition, apart from some of its uses.
bool isTransientBesides(const clang::FunctionDecl& definition, const clang::VarDecl& variable, const Mentions& ignored);

}  // namespace sunda::read

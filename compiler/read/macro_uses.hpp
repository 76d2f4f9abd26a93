#pragma once

#include <clang/AST/Expr.h>

#include <cstdint>
#include <vector>

namespace sunda::read {

/// What a macro's expansion does with one of its parameters.
struct MacroUse {
  /// The type that a call or a cast gives it. Null if it is only computed with.
  clang::QualType type;
  /// The first function that it is an argument of, and its place there.
  const clang::FunctionDecl* callee = nullptr;
  const clang::CallExpr* call = nullptr;
  unsigned position = 0;
  unsigned count = 0;
  /// It is measured, has its address taken, or goes to C's `...`, so that no guess of its type is safe.
  bool needsCallersType = false;
  /// It is cast to `void*` or `char*`, which is how C takes a pointer of any type.
  bool isAnyPointer = false;
  std::vector<clang::DeclarationName> members = {};  ///< Those that the macro takes of it.
  bool hasArrow = false;                             ///< It takes them with `->`.
};

/// The function that a call names, if no other of that name could take so many arguments.
const clang::FunctionDecl* soleCallee(const clang::CallExpr& call);

/// Whether the call only tells the optimiser something, or asks it.
bool isHint(const clang::CallExpr& call);

/// One for each of `parameters`, which have dependent types, and stand for the macro's in `expansion`.
std::vector<MacroUse> usesIn(const clang::Expr& expansion, llvm::ArrayRef<clang::ParmVarDecl*> parameters);

}  // namespace sunda::read

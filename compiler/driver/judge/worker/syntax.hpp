#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/Expr.h>

namespace sunda::driver {

/// Makes the few pieces of AST that guards are built from. Each `function` is a C function's name.
class Syntax {
 public:
  explicit Syntax(clang::ASTContext& context) : context_(context) {}

  clang::Expr* text(llvm::StringRef value);
  clang::Expr* zero();
  /// A pointer to the function, which takes such arguments.
  clang::Expr* callee(llvm::StringRef function, clang::QualType result, llvm::ArrayRef<clang::Expr*> arguments);
  clang::Expr* call(llvm::StringRef function, llvm::ArrayRef<clang::Expr*> arguments);
  /// `value ?: otherwise`, which is still a constant expression wherever the value is not zero.
  clang::Expr* unlessZero(clang::Expr& value, clang::Expr* otherwise);
  /// `first, value`
  clang::Expr* after(clang::Expr* first, clang::Expr& value);
  /// `{ first; statement }`
  clang::Stmt* before(clang::Expr* first, clang::Stmt& statement);
  /// `*(void**) &object`
  clang::Expr* firstWordOf(clang::Expr& object);
  /// `{ try body catch (std::nullptr_t*) { throw; } }`. Nothing throws that, and glue/unwinding.cpp knows it.
  clang::Stmt* unwinding(clang::CompoundStmt& body, clang::FunctionDecl& function);

 private:
  clang::Expr* convert(clang::Expr* value, clang::QualType type, clang::CastKind kind);
  clang::FunctionDecl* declare(llvm::StringRef name, clang::QualType result, llvm::ArrayRef<clang::Expr*> arguments);

  clang::ASTContext& context_;
  llvm::StringMap<clang::FunctionDecl*> functions_;
};

}  // namespace sunda::driver

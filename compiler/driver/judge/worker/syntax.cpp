#include "driver/judge/worker/syntax.hpp"

#include <clang/AST/ExprCXX.h>
#include <clang/AST/StmtCXX.h>

namespace sunda::driver {

using clang::Expr;
using clang::FPOptionsOverride;
using clang::OK_Ordinary;
using clang::SourceLocation;
using clang::VK_PRValue;

Expr* Syntax::text(llvm::StringRef value) {
  const clang::QualType type = context_.getStringLiteralArrayType(context_.CharTy, value.size());
  Expr* literal =
      clang::StringLiteral::Create(context_, value, clang::StringLiteralKind::Ordinary, false, type, SourceLocation());
  return convert(literal, context_.getArrayDecayedType(type), clang::CK_ArrayToPointerDecay);
}

Expr* Syntax::zero() {
  return clang::IntegerLiteral::Create(context_, llvm::APInt(context_.getIntWidth(context_.IntTy), 0), context_.IntTy,
                                       SourceLocation());
}

Expr* Syntax::callee(llvm::StringRef function, clang::QualType result, llvm::ArrayRef<Expr*> arguments) {
  clang::FunctionDecl*& declaration = functions_[function];
  if (declaration == nullptr) declaration = declare(function, result, arguments);
  const clang::QualType type = declaration->getType();
  auto* name =
      new (context_) clang::DeclRefExpr(context_, declaration, false, type, clang::VK_LValue, SourceLocation());
  return convert(name, context_.getPointerType(type), clang::CK_FunctionToPointerDecay);
}

Expr* Syntax::call(llvm::StringRef function, llvm::ArrayRef<Expr*> arguments) {
  return clang::CallExpr::Create(context_, callee(function, context_.IntTy, arguments), arguments, context_.IntTy,
                                 VK_PRValue, SourceLocation(), FPOptionsOverride());
}

Expr* Syntax::unlessZero(Expr& value, Expr* otherwise) {
  const SourceLocation location = value.getExprLoc();
  const clang::QualType type = value.getType();
  const bool isPointer = type->isPointerType();
  auto* once = new (context_) clang::OpaqueValueExpr(location, type, VK_PRValue, OK_Ordinary, &value);
  Expr* isSet = convert(once, context_.BoolTy, isPointer ? clang::CK_PointerToBoolean : clang::CK_IntegralToBoolean);
  otherwise = convert(otherwise, type, isPointer ? clang::CK_IntegralToPointer : clang::CK_IntegralCast);
  return new (context_) clang::BinaryConditionalOperator(&value, once, isSet, once, otherwise, location, location, type,
                                                         VK_PRValue, OK_Ordinary);
}

Expr* Syntax::after(Expr* first, Expr& value) {
  return clang::BinaryOperator::Create(context_, first, &value, clang::BO_Comma, value.getType(), value.getValueKind(),
                                       value.getObjectKind(), value.getExprLoc(), FPOptionsOverride());
}

clang::Stmt* Syntax::before(Expr* first, clang::Stmt& statement) {
  return clang::CompoundStmt::Create(context_, {first, &statement}, FPOptionsOverride(), statement.getBeginLoc(),
                                     statement.getEndLoc());
}

Expr* Syntax::firstWordOf(Expr& object) {
  Expr* word = clang::ImplicitCastExpr::Create(context_, context_.VoidPtrTy, clang::CK_LValueBitCast, &object, nullptr,
                                               clang::VK_LValue, FPOptionsOverride());
  return convert(word, context_.VoidPtrTy, clang::CK_LValueToRValue);
}

clang::Stmt* Syntax::unwinding(clang::CompoundStmt& body, clang::FunctionDecl& function) {
  const SourceLocation end = body.getRBracLoc();
  const auto block = [&](clang::Stmt* only) {
    return clang::CompoundStmt::Create(context_, only, FPOptionsOverride(), body.getLBracLoc(), end);
  };
  const clang::QualType type = context_.getPointerType(context_.NullPtrTy);
  clang::VarDecl* caught = clang::VarDecl::Create(context_, &function, end, end, nullptr, type,
                                                  context_.getTrivialTypeSourceInfo(type), clang::SC_None);
  caught->setExceptionVariable(true);
  clang::Stmt* handler = new (context_)
      clang::CXXCatchStmt(end, caught, block(new (context_) clang::CXXThrowExpr(nullptr, context_.VoidTy, end, false)));
  return block(clang::CXXTryStmt::Create(context_, body.getLBracLoc(), &body, handler));
}

Expr* Syntax::convert(Expr* value, clang::QualType type, clang::CastKind kind) {
  return clang::ImplicitCastExpr::Create(context_, type, kind, value, nullptr, VK_PRValue, FPOptionsOverride());
}

clang::FunctionDecl* Syntax::declare(llvm::StringRef name, clang::QualType result, llvm::ArrayRef<Expr*> arguments) {
  clang::DeclContext* scope = context_.getTranslationUnitDecl();
  if (context_.getLangOpts().CPlusPlus) {
    scope = clang::LinkageSpecDecl::Create(context_, scope, {}, {}, clang::LinkageSpecLanguageIDs::C, false);
  }
  llvm::SmallVector<clang::QualType> types;
  for (const Expr* argument : arguments) types.push_back(argument->getType());
  const clang::QualType type = context_.getFunctionType(result, types, {});
  clang::FunctionDecl* function =
      clang::FunctionDecl::Create(context_, scope, {}, {}, &context_.Idents.get(name), type,
                                  context_.getTrivialTypeSourceInfo(type), clang::SC_Extern);
  llvm::SmallVector<clang::ParmVarDecl*> parameters;
  for (const clang::QualType each : types) {
    parameters.push_back(
        clang::ParmVarDecl::Create(context_, function, {}, {}, nullptr, each, nullptr, clang::SC_None, nullptr));
    parameters.back()->setScopeInfo(0, parameters.size() - 1);
  }
  function->setParams(parameters);
  function->setImplicit();
  return function;
}

}  // namespace sunda::driver

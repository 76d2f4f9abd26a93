#include "read/macro_uses.hpp"

#include <clang/AST/ExprCXX.h>

#include "read/bodies.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

const clang::FunctionProtoType* prototypeOf(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = soleCallee(call);
  clang::QualType type = callee != nullptr ? callee->getType() : call.getCallee()->getType();
  if (type->isPointerType()) type = type->getPointeeType();
  return type->getAs<clang::FunctionProtoType>();
}

class UseFinder {
 public:
  explicit UseFinder(llvm::ArrayRef<clang::ParmVarDecl*> parameters)
      : parameters_(parameters), uses_(parameters.size()) {}

  std::vector<MacroUse> find(const clang::Expr& expansion) && {
    for (const clang::Stmt* node : nodesOf(expansion)) {
      if (const auto* call = dyn_cast<clang::CallExpr>(node)) {
        noteCall(*call);
      } else if (const auto* cast = dyn_cast<clang::ExplicitCastExpr>(node)) {
        noteCast(*cast);
      } else if (const auto* size = dyn_cast<clang::UnaryExprOrTypeTraitExpr>(node)) {
        if (!size->isArgumentType()) noteUnguessable(size->getArgumentExpr());
      } else if (const auto* unary = dyn_cast<clang::UnaryOperator>(node)) {
        if (unary->getOpcode() == clang::UO_AddrOf) noteUnguessable(unary->getSubExpr());
      } else if (const auto* member = dyn_cast<clang::CXXDependentScopeMemberExpr>(node)) {
        if (MacroUse* use = member->isImplicitAccess() ? nullptr : useOf(member->getBase())) {
          use->members.push_back(member->getMember());
          use->hasArrow = member->isArrow();
        }
      } else if (const auto* name = dyn_cast<clang::DeclRefExpr>(node)) {
        if (MacroUse* use = useOf(name)) ++use->count;
      }
    }
    return std::move(uses_);
  }

 private:
  /// Null unless the expression is just a parameter.
  MacroUse* useOf(const clang::Expr* expression) {
    const auto* name = dyn_cast<clang::DeclRefExpr>(expression->IgnoreParenImpCasts());
    const auto* found = llvm::find(parameters_, name != nullptr ? name->getDecl() : nullptr);
    return found == parameters_.end() ? nullptr : &uses_[found - parameters_.begin()];
  }

  void noteUnguessable(const clang::Expr* expression) {
    if (MacroUse* use = useOf(expression)) use->needsCallersType = true;
  }

  void noteCall(const clang::CallExpr& call) {
    const clang::FunctionProtoType* prototype = prototypeOf(call);
    if (prototype == nullptr || isHint(call) || llvm::isa<clang::CXXOperatorCallExpr>(call)) return;
    for (unsigned position = 0; position < call.getNumArgs(); ++position) {
      const clang::Expr* argument = call.getArg(position);
      if (position >= prototype->getNumParams()) {
        noteUnguessable(argument);
      } else if (MacroUse* use = useOf(argument); use != nullptr && use->call == nullptr) {
        use->type = prototype->getParamType(position);
        use->callee = soleCallee(call);
        use->call = &call;
        use->position = position;
        use->isAnyPointer = false;
      }
    }
  }

  /// A cast to an integer says little: `(uint8_t)(red)` is meant to take an `int`.
  void noteCast(const clang::ExplicitCastExpr& cast) {
    MacroUse* use = useOf(cast.getSubExprAsWritten());
    const clang::QualType type = cast.getTypeAsWritten();
    if (use != nullptr && use->type.isNull() && !type->isDependentType() &&
        (type->isPointerType() || type->isRealFloatingType())) {
      const clang::QualType target = type->getPointeeType();
      use->type = type;
      use->isAnyPointer = !target.isNull() && !target.isConstQualified() &&
                          (target->isVoidType() || target->isSpecificBuiltinType(clang::BuiltinType::Char_S) ||
                           target->isSpecificBuiltinType(clang::BuiltinType::Char_U));
    }
  }

  llvm::ArrayRef<clang::ParmVarDecl*> parameters_;
  std::vector<MacroUse> uses_;
};

}  // namespace

const clang::FunctionDecl* soleCallee(const clang::CallExpr& call) {
  const auto* overloads = dyn_cast<clang::OverloadExpr>(call.getCallee()->IgnoreParenImpCasts());
  if (overloads == nullptr) return call.getDirectCallee();
  const clang::FunctionDecl* sole = nullptr;
  for (const clang::NamedDecl* candidate : overloads->decls()) {
    const auto* function = dyn_cast<clang::FunctionDecl>(candidate->getUnderlyingDecl());
    if (function == nullptr) return nullptr;  // A template.
    const unsigned count = call.getNumArgs();
    const bool fits =
        count >= function->getMinRequiredArguments() && (count <= function->getNumParams() || function->isVariadic());
    if (!fits && overloads->getNumDecls() > 1) continue;
    if (sole != nullptr) return nullptr;
    sole = function;
  }
  return sole;
}

bool isHint(const clang::CallExpr& call) {
  const clang::FunctionDecl* callee = soleCallee(call);
  return callee != nullptr && callee->getIdentifier() != nullptr &&
         (callee->getName().starts_with("__builtin_expect") || callee->getName() == "__builtin_constant_p");
}

std::vector<MacroUse> usesIn(const clang::Expr& expansion, llvm::ArrayRef<clang::ParmVarDecl*> parameters) {
  return UseFinder(parameters).find(expansion);
}

}  // namespace sunda::read

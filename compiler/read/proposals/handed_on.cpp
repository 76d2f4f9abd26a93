// A template may only pass its callable on, to overloads that say which kinds there are:
//
//     struct Rule { Rule(unary_t); Rule(binary_t); };
//     template <class F> void define(F function) { add(Rule(function)); }
//
// So F is tried as `unary_t` and as `binary_t`.

#include "read/proposals/handed_on.hpp"

#include <clang/AST/ExprCXX.h>

#include "read/bodies.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

const clang::TemplateTypeParmType* templateParameterOf(const clang::ParmVarDecl& parameter) {
  return parameter.getType().getNonReferenceType()->getAs<clang::TemplateTypeParmType>();
}

/// Also through `std::forward` and `std::move`.
bool isJust(const clang::ParmVarDecl& parameter, const clang::Expr* expression) {
  const auto* call = dyn_cast<clang::CallExpr>(expression->IgnoreParens());
  const auto* callee = call != nullptr ? dyn_cast<clang::OverloadExpr>(call->getCallee()) : nullptr;
  if (callee != nullptr && call->getNumArgs() == 1 &&
      llvm::is_contained({"forward", "move"}, callee->getName().getAsString())) {
    expression = call->getArg(0);
  }
  return mentionOf(&parameter, expression) != nullptr;
}

class Follower {
 public:
  void follow(const clang::FunctionDecl& function, unsigned index) {
    const clang::FunctionDecl* definition = bodyOf(function);
    if (definition == nullptr || !followed_.insert(definition->getParamDecl(index)).second) return;
    const clang::ParmVarDecl& parameter = *definition->getParamDecl(index);
    for (const clang::Stmt* node : nodesOf(*definition)) {
      if (const auto* call = dyn_cast<clang::CallExpr>(node)) {
        const auto* overloads = dyn_cast<clang::OverloadExpr>(call->getCallee()->IgnoreParenImpCasts());
        if (overloads == nullptr) continue;
        for (const clang::NamedDecl* each : overloads->decls())
          noteCall(*each, {call->getArgs(), call->getNumArgs()}, parameter);
      } else if (const auto* made = dyn_cast<clang::CXXUnresolvedConstructExpr>(node)) {
        noteInitialization(made->getTypeAsWritten(), {made->arg_begin(), made->arg_end()}, parameter);
      } else if (const auto* allocation = dyn_cast<clang::CXXNewExpr>(node)) {
        noteInitialization(allocation->getAllocatedType(), allocation->getInitializer(), parameter);
      } else if (const auto* declarations = dyn_cast<clang::DeclStmt>(node)) {
        for (const clang::Decl* each : declarations->decls()) {
          if (const auto* local = dyn_cast<clang::VarDecl>(each))
            noteInitialization(local->getType(), local->getInit(), parameter);
        }
      } else if (const auto* assignment = dyn_cast<clang::BinaryOperator>(node)) {
        if (assignment->getOpcode() == clang::BO_Assign)
          noteInitialization(assignment->getLHS()->getType(), assignment->getRHS(), parameter);
      }
    }
    if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(definition)) {
      for (const clang::CXXCtorInitializer* each : constructor->inits()) {
        noteInitialization(
            each->isAnyMemberInitializer() ? each->getAnyMember()->getType() : each->getTypeSourceInfo()->getType(),
            each->getInit(), parameter);
      }
    }
  }

  std::vector<clang::QualType> found;

 private:
  using Values = llvm::ArrayRef<const clang::Expr*>;

  /// A member template of a class template's instance has its body in the class template.
  static const clang::FunctionDecl* bodyOf(const clang::FunctionDecl& function) {
    const clang::FunctionTemplateDecl* pattern = function.getDescribedFunctionTemplate();
    while (pattern != nullptr && !pattern->getTemplatedDecl()->isDefined())
      pattern = pattern->getInstantiatedFromMemberTemplate();
    const clang::FunctionDecl* body = pattern != nullptr ? definitionOf(*pattern->getTemplatedDecl()) : nullptr;
    return body != nullptr && body->getNumParams() == function.getNumParams() ? body : nullptr;
  }

  void note(clang::QualType type) {
    type = type.getNonReferenceType().getUnqualifiedType();
    if (type->isFunctionPointerType() && !type->isDependentType() &&
        seen_.insert(type.getCanonicalType().getTypePtr()).second) {
      found.push_back(type);
    }
  }

  void noteCall(const clang::NamedDecl& candidate, Values arguments, const clang::ParmVarDecl& parameter) {
    const clang::FunctionDecl* callee = candidate.getUnderlyingDecl()->getAsFunction();
    if (callee == nullptr || arguments.size() < callee->getMinRequiredArguments() ||
        arguments.size() > callee->getNumParams()) {
      return;
    }
    for (unsigned i = 0; i < arguments.size(); ++i) {
      if (!isJust(parameter, arguments[i])) continue;
      note(callee->getParamDecl(i)->getType());
      if (templateParameterOf(*callee->getParamDecl(i)) != nullptr) follow(*callee, i);
    }
  }

  void noteInitialization(clang::QualType type, Values arguments, const clang::ParmVarDecl& parameter) {
    if (arguments.size() == 1 && isJust(parameter, arguments[0])) note(type);
    const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl();
    if (record == nullptr || !record->hasDefinition()) return;
    for (const clang::CXXConstructorDecl* each : record->getDefinition()->ctors())
      noteCall(*each, arguments, parameter);
  }

  void noteInitialization(clang::QualType type, const clang::Expr* value, const clang::ParmVarDecl& parameter) {
    if (value == nullptr) return;
    std::vector<const clang::Expr*> arguments{value};
    if (llvm::isa<clang::ParenListExpr, clang::InitListExpr>(value)) {
      arguments.clear();
      for (const clang::Stmt* each : value->children()) {
        if (each != nullptr) arguments.push_back(llvm::cast<clang::Expr>(each));
      }
    }
    noteInitialization(type, Values(arguments), parameter);
  }

  llvm::SmallPtrSet<const clang::ParmVarDecl*, 4> followed_;
  llvm::SmallPtrSet<const clang::Type*, 8> seen_;
};

}  // namespace

std::vector<clang::QualType> functionPointersFor(const clang::FunctionTemplateDecl& pattern, unsigned place) {
  Follower follower;
  const clang::FunctionDecl& function = *pattern.getTemplatedDecl();
  for (unsigned i = 0; i < function.getNumParams(); ++i) {
    const clang::TemplateTypeParmType* type = templateParameterOf(*function.getParamDecl(i));
    if (type != nullptr && type->getIndex() == place) follower.follow(function, i);
  }
  return std::move(follower.found);
}

void restoreTypedefs(api::Function& instance) {
  for (api::Parameter& parameter : instance.parameters) {
    api::Type& type = parameter.type.isReference() ? parameter.type.parts.front() : parameter.type;
    if (!type.is(api::Type::Kind::Pointer) || !type.target().is(api::Type::Kind::Function)) continue;
    for (const api::Type& argument : instance.templateArguments) {
      if (argument.cpp != type.cpp) continue;
      type.alias = argument.alias;
      type.parts = argument.parts;
    }
  }
}

}  // namespace sunda::read

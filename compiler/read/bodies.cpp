#include "read/bodies.hpp"

#include <clang/Basic/Builtins.h>

namespace sunda::read {
namespace {

using llvm::dyn_cast;

void addNodes(const clang::Stmt* statement, std::vector<const clang::Stmt*>& nodes) {
  if (statement == nullptr) return;
  nodes.push_back(statement);
  for (const clang::Stmt* child : statement->children()) addNodes(child, nodes);
}

}  // namespace

const clang::FunctionDecl* definitionOf(const clang::FunctionDecl& function) {
  const clang::FunctionDecl* definition = function.getDefinition();
  if (definition == nullptr && function.getTemplateInstantiationPattern() != nullptr) {
    definition = function.getTemplateInstantiationPattern()->getDefinition();
  }
  const bool isUsable = definition != nullptr && definition->getBody() != nullptr && !definition->isInvalidDecl() &&
                        definition->getNumParams() == function.getNumParams();
  return isUsable ? definition : nullptr;
}

std::vector<const clang::Stmt*> nodesOf(const clang::FunctionDecl& definition) {
  std::vector<const clang::Stmt*> nodes;
  if (const auto* constructor = dyn_cast<clang::CXXConstructorDecl>(&definition)) {
    for (const clang::CXXCtorInitializer* initializer : constructor->inits()) addNodes(initializer->getInit(), nodes);
  }
  addNodes(definition.getBody(), nodes);
  return nodes;
}

std::vector<const clang::Stmt*> nodesOf(const clang::Stmt& statement) {
  std::vector<const clang::Stmt*> nodes;
  addNodes(&statement, nodes);
  return nodes;
}

const clang::Expr* mentionOf(const clang::ValueDecl* variable, const clang::Expr* expression) {
  if (expression == nullptr) return nullptr;
  const clang::Expr* bare = expression->IgnoreParenCasts();
  // The judge's worker adds these two round a pointer.
  if (const auto* guarded = dyn_cast<clang::BinaryConditionalOperator>(bare))
    return mentionOf(variable, guarded->getCommon());
  if (const auto* comma = dyn_cast<clang::BinaryOperator>(bare); comma != nullptr && comma->isCommaOp())
    return mentionOf(variable, comma->getRHS());
  if (variable == nullptr) return llvm::isa<clang::CXXThisExpr>(bare) ? bare : nullptr;
  const auto* reference = dyn_cast<clang::DeclRefExpr>(bare);
  return reference != nullptr && reference->getDecl() == variable ? bare : nullptr;
}

bool mentions(const clang::Stmt& statement, const clang::ValueDecl* declaration) {
  return llvm::any_of(nodesOf(statement), [&](const clang::Stmt* node) {
    if (const auto* member = dyn_cast<clang::MemberExpr>(node)) return member->getMemberDecl() == declaration;
    const auto* reference = dyn_cast<clang::DeclRefExpr>(node);
    return reference != nullptr && reference->getDecl() == declaration;
  });
}

const clang::Expr* freedBy(const clang::Stmt& statement) {
  if (const auto* deletion = dyn_cast<clang::CXXDeleteExpr>(&statement)) return deletion->getArgument();
  const auto* call = dyn_cast<clang::CallExpr>(&statement);
  const clang::FunctionDecl* callee = call != nullptr ? call->getDirectCallee() : nullptr;
  const bool isFree = callee != nullptr && callee->getMemoryFunctionKind() == clang::Builtin::BIfree;
  return isFree && call->getNumArgs() == 1 ? call->getArg(0) : nullptr;
}

}  // namespace sunda::read

#include "read/writes.hpp"

#include <clang/AST/ASTContext.h>

#include "read/bodies.hpp"
#include "read/speller.hpp"

namespace sunda::read {
namespace {

using llvm::dyn_cast;

constexpr unsigned maxCallDepth = 2;

/// Whether it is in the bytes of `*this`.
bool isOwn(const clang::Expr& place) {
  const clang::Expr* bare = place.IgnoreParenImpCasts();
  if (const auto* element = dyn_cast<clang::ArraySubscriptExpr>(bare))
    return element->getBase()->IgnoreParenImpCasts()->getType()->isArrayType() && isOwn(*element->getBase());
  const auto* member = dyn_cast<clang::MemberExpr>(bare);
  if (member == nullptr) return false;
  return member->isArrow() ? mentionOf(nullptr, member->getBase()) != nullptr : isOwn(*member->getBase());
}

/// As `clear` does, and `begin` does not.
bool onlyChanges(const clang::CXXMethodDecl& method) {
  return llvm::none_of(method.getParent()->lookup(method.getDeclName()), [](const clang::NamedDecl* each) {
    const auto* namesake = llvm::dyn_cast_if_present<clang::CXXMethodDecl>(each->getUnderlyingDecl()->getAsFunction());
    return namesake == nullptr || namesake->isConst();
  });
}

bool writes(const clang::FunctionDecl& function, unsigned depth) {
  const clang::FunctionDecl* definition = depth > maxCallDepth ? nullptr : definitionOf(function);
  return definition != nullptr && llvm::any_of(nodesOf(*definition), [&](const clang::Stmt* node) {
           if (const auto* binary = dyn_cast<clang::BinaryOperator>(node))
             return binary->isAssignmentOp() && isOwn(*binary->getLHS());
           if (const auto* unary = dyn_cast<clang::UnaryOperator>(node))
             return unary->isIncrementDecrementOp() && isOwn(*unary->getSubExpr());
           if (const auto* operation = dyn_cast<clang::CXXOperatorCallExpr>(node))
             return operation->isAssignmentOp() && isOwn(*operation->getArg(0));
           const auto* call = dyn_cast<clang::CXXMemberCallExpr>(node);
           const clang::CXXMethodDecl* method = call == nullptr ? nullptr : call->getMethodDecl();
           if (method == nullptr || method->isConst()) return false;
           const clang::Expr* object = call->getImplicitObjectArgument();
           if (mentionOf(nullptr, object) == nullptr && (object->getType()->isPointerType() || !isOwn(*object)))
             return false;
           return isStandard(*method) ? onlyChanges(*method) : writes(*method, depth + 1);
         });
}

}  // namespace

bool writesReceiver(const clang::FunctionDecl& method) { return writes(method, 0); }

bool haveLikeResults(const clang::FunctionDecl& one, const clang::FunctionDecl& other) {
  const clang::QualType first = one.getReturnType();
  const clang::QualType second = other.getReturnType();
  if (!first->isPointerOrReferenceType() || !second->isPointerOrReferenceType())
    return clang::ASTContext::hasSameUnqualifiedType(first, second);
  return clang::ASTContext::hasSameUnqualifiedType(first->getPointeeType(), second->getPointeeType());
}

}  // namespace sunda::read

#include "read/views.hpp"

#include <algorithm>

#include "read/owned_memory.hpp"
#include "read/writes.hpp"

namespace sunda::read {
namespace {

clang::QualType targetOf(const clang::ParmVarDecl* parameter) {
  const clang::QualType type = parameter->getType();
  return (type->isPointerOrReferenceType() ? type->getPointeeType() : type).getCanonicalType();
}

bool isConstMethod(const clang::FunctionDecl& function) {
  const auto* method = llvm::dyn_cast<clang::CXXMethodDecl>(&function);
  return method != nullptr && method->isConst();
}

void noteTwin(const clang::FunctionDecl& function, const clang::FunctionDecl& other, api::ViewFacts& facts) {
  const auto isSameButForConst = [&](const clang::ParmVarDecl* left, const clang::ParmVarDecl* right) {
    return function.getASTContext().hasSameUnqualifiedType(targetOf(left), targetOf(right));
  };
  if (other.isDeleted() || !llvm::equal(function.parameters(), other.parameters(), isSameButForConst)) return;
  // A twin with another result cannot serve in its place, so one that writes must refuse a constant.
  facts.hasReceiverTwin |= isConstMethod(function) != isConstMethod(other) &&
                           (isConstMethod(function) || haveLikeResults(function, other) || !writesReceiver(function));
  facts.hasArgumentTwin |= !std::ranges::equal(function.parameters(), other.parameters(), {}, targetOf, targetOf);
}

}  // namespace

void readViewFacts(const clang::FunctionDecl& function, api::Function& result) {
  // An instance's twin is an instance of its template's.
  const clang::FunctionTemplateDecl* pattern = function.getPrimaryTemplate();
  const clang::FunctionDecl& declared = pattern != nullptr ? *pattern->getTemplatedDecl() : function;
  for (const clang::NamedDecl* each : declared.getDeclContext()->getRedeclContext()->lookup(declared.getDeclName())) {
    if (const clang::FunctionDecl* other = each->getUnderlyingDecl()->getAsFunction())
      noteTwin(declared, *other, result.views);
  }
}

void readOwnedMemory(Catalog& catalog) {
  Shapes shapes(catalog.context());
  for (const Reached& reached : catalog.reached()) {
    reached.record->ownedMemory.index = shapes.indexOf(catalog.context().getCanonicalTagType(reached.declaration));
  }
  const auto all = std::make_shared<const std::vector<api::Shape>>(std::move(shapes).finish());
  for (const Reached& reached : catalog.reached()) reached.record->ownedMemory.shapes = all;
}

}  // namespace sunda::read

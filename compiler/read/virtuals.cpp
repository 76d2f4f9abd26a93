#include "read/virtuals.hpp"

#include <clang/AST/CXXInheritance.h>
#include <llvm/ADT/SetVector.h>

#include "read/functions.hpp"

namespace sunda::read {

void Virtuals::read(const clang::CXXRecordDecl& definition, api::Record& record) {
  if (!definition.isPolymorphic()) return;
  clang::CXXFinalOverriderMap overriders;
  definition.getFinalOverriders(overriders);
  llvm::SetVector<const clang::CXXMethodDecl*> methods;
  for (const auto& [introduced, subobjects] : overriders) {
    for (const auto& [subobject, candidates] : subobjects) {
      for (const clang::UniqueVirtualMethod& candidate : candidates) methods.insert(candidate.Method);
    }
  }
  for (const clang::CXXMethodDecl* method : methods) {
    if (llvm::isa<clang::CXXDestructorDecl>(method) || method->isDeleted() || method->isInvalidDecl()) continue;
    api::Function function = readSignature(catalog_, {.function = method, .via = method});
    // A base that has no usable name leaves its methods to this class.
    if (catalog_.find(*method->getParent()) == nullptr) function.parent = &record;
    record.virtuals.push_back({.method = std::move(function), .id = groupOf(*method)});
  }
}

unsigned Virtuals::groupOf(const clang::CXXMethodDecl& method) {
  const unsigned next = numbers_.size();
  const auto [known, isNew] = numbers_.try_emplace(method.getCanonicalDecl(), next);
  if (!isNew) return known->second;
  groups_.grow(next + 1);
  for (const clang::CXXMethodDecl* overridden : method.overridden_methods()) groups_.join(next, groupOf(*overridden));
  return next;
}

void Virtuals::finish() {
  groups_.compress();
  for (api::Record& record : catalog_.api().records) {
    for (api::Overridable& overridable : record.virtuals) overridable.id = groups_[overridable.id];
  }
}

}  // namespace sunda::read

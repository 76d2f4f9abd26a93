#include "read/aliases.hpp"

#include <filesystem>

namespace sunda::read {
namespace {

using llvm::dyn_cast;

/// A library is an outermost namespace or, outside any, a folder.
bool isSameLibrary(const api::Declaration& left, const api::Declaration& right) {
  if (!left.namespaces.empty() || !right.namespaces.empty()) {
    return !left.namespaces.empty() && !right.namespaces.empty() && left.namespaces[0] == right.namespaces[0];
  }
  return std::filesystem::path(left.location.file).parent_path() ==
         std::filesystem::path(right.location.file).parent_path();
}

}  // namespace

Aliases::Aliases(Catalog& catalog) : catalog_(catalog) { collect(*catalog.context().getTranslationUnitDecl()); }

void Aliases::collect(const clang::DeclContext& scope) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (declaration->isImplicit() || !isPublic(*declaration)) continue;
    if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(declaration)) {
      catalog_.source().noteAlias(*alias);
      const clang::QualType type = alias->getUnderlyingType();
      if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl(); record && !type.hasQualifiers()) {
        if (alias->isFirstDecl()) aliases_[record->getCanonicalDecl()].push_back(alias);
      }
    } else if (const auto* record = dyn_cast<clang::CXXRecordDecl>(declaration)) {
      if (!record->isDependentContext() && record->getTemplateInstantiationPattern() == nullptr) collect(*record);
    } else if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl>(declaration)) {
      collect(*llvm::cast<clang::DeclContext>(declaration));
    }
  }
}

void Aliases::read(const Reached& reached) {
  api::Record& record = *reached.record;
  for (const clang::TypedefNameDecl* alias : aliases_.lookup(reached.declaration->getCanonicalDecl())) {
    // Describing a member alias would add its class to the Api, which is unwanted outside the root headers.
    if (alias->isCXXClassMember() && !catalog_.roots().contains(alias->getLocation())) continue;
    if (!catalog_.source().name(*alias)) continue;
    api::Declaration declaration = catalog_.describe(*alias);
    if (declaration.qualifiedName != record.qualifiedName &&
        (declaration.isRoot || isSameLibrary(declaration, record))) {
      record.aliases.push_back(std::move(declaration));
    }
  }
}

}  // namespace sunda::read

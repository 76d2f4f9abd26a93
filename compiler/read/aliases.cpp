#include "read/aliases.hpp"

#include <clang/Lex/Preprocessor.h>

#include <filesystem>

#include "read/javacpp.hpp"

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

/// Whether this is C's `typedef struct pen_s Pen`, and not a second name for a class that programs know by its own.
bool isNamingTypedef(const clang::TypedefNameDecl& alias, const clang::CXXRecordDecl& record) {
  const auto* tag = dyn_cast<clang::TagType>(alias.getUnderlyingType().getTypePtr());
  return llvm::isa<clang::TypedefDecl>(alias) && tag != nullptr &&
         llvm::is_contained({clang::ElaboratedTypeKeyword::Struct, clang::ElaboratedTypeKeyword::Union},
                            tag->getKeyword()) &&
         !alias.getName().starts_with("_") && !alias.isCXXClassMember() &&
         alias.getDeclContext()->getRedeclContext()->Equals(record.getDeclContext()->getRedeclContext());
}

/// The struct of `typedef struct pen_s pen_t[1]`, with which C declares one by value and passes it by address.
const clang::CXXRecordDecl* soleElementOf(const clang::TypedefNameDecl& alias) {
  const clang::ConstantArrayType* array = alias.getASTContext().getAsConstantArrayType(alias.getUnderlyingType());
  if (array == nullptr || array->getZExtSize() != 1 || array->getElementType().hasQualifiers() ||
      alias.isCXXClassMember() || alias.getName().starts_with("_")) {
    return nullptr;
  }
  const clang::CXXRecordDecl* record = array->getElementType()->getAsCXXRecordDecl();
  return record != nullptr && record->hasDefinition() && record->getDefinition()->isCLike() ? record : nullptr;
}

/// `regex_code`, if that is a macro which pastes a width or a version on to make this struct's name, `regex_code_8`.
std::optional<std::string> nameBeforePasting(Catalog& catalog, const clang::CXXRecordDecl& record,
                                             llvm::StringRef name) {
  const llvm::StringRef stem = name.rtrim("0123456789").rtrim('_');
  if (stem.empty() || stem == name || (record.hasDefinition() && !record.isCLike())) return std::nullopt;
  const clang::MacroInfo* macro = catalog.unit().preprocessor().getMacroInfo(&catalog.context().Idents.get(stem));
  // One that is just the other name is more likely kept for old programs.
  if (macro == nullptr || macro->isFunctionLike() || macro->getNumTokens() < 2) return std::nullopt;
  std::string ignored;
  const clang::QualType type = catalog.unit().parseType(stem.str(), ignored);
  const bool isSame = !type.isNull() && clang::declaresSameEntity(type->getAsCXXRecordDecl(), &record);
  return isSame ? std::optional(stem.str()) : std::nullopt;
}

}  // namespace

Aliases::Aliases(Catalog& catalog, bool keepsTagNames) : catalog_(catalog), keepsTagNames_(keepsTagNames) {
  collect(*catalog.context().getTranslationUnitDecl());
}

void Aliases::collect(const clang::DeclContext& scope) {
  for (const clang::Decl* declaration : scope.decls()) {
    if (declaration->isImplicit() || !isPublic(*declaration)) continue;
    if (const auto* alias = dyn_cast<clang::TypedefNameDecl>(declaration)) {
      catalog_.source().noteAlias(*alias);
      const clang::QualType type = alias->getUnderlyingType();
      if (const clang::CXXRecordDecl* record = type->getAsCXXRecordDecl(); record && !type.hasQualifiers()) {
        if (alias->isFirstDecl()) aliases_[record->getCanonicalDecl()].push_back(alias);
      } else if (const clang::CXXRecordDecl* element = keepsTagNames_ ? nullptr : soleElementOf(*alias)) {
        if (alias->isFirstDecl()) aliases_[element->getCanonicalDecl()].push_back(alias);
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
  const auto aliases = aliases_.lookup(reached.declaration->getCanonicalDecl());
  // With `typedef struct pen pen`, the tag is the name that C programs use.
  const bool isTagInUse =
      llvm::any_of(aliases, [&](const clang::TypedefNameDecl* alias) { return alias->getName() == record.name; });
  const bool keepsName = keepsTagNames_ || record.isStandard || !record.templateName.empty();
  bool isNamedByArray = false;
  for (const clang::TypedefNameDecl* alias : aliases) {
    // Describing a member alias would add its class to the Api, which is unwanted outside the root headers.
    if (alias->isCXXClassMember() && !catalog_.roots().contains(alias->getLocation())) continue;
    if (!catalog_.source().name(*alias)) continue;
    api::Declaration declaration = catalog_.describe(*alias);
    if (declaration.qualifiedName != record.qualifiedName &&
        (declaration.isRoot || isSameLibrary(declaration, record))) {
      const bool isArray = soleElementOf(*alias) != nullptr;
      const bool isBetter =
          isArray ? !isNamedByArray && (!isTagInUse || reached.declaration->getName().empty())
                  : !isTagInUse && record.typedefName.empty() && isNamingTypedef(*alias, *reached.declaration);
      if (!keepsName && isBetter && declaration.isRoot == record.isRoot) {
        record.typedefName = declaration.name;
        isNamedByArray = isArray;
      }
      if (catalog_.javacpp != nullptr && !isTagInUse && record.typedefName.empty() && declaration.isRoot &&
          namesInJavacpp(*alias, *reached.declaration)) {
        record.typedefName = declaration.name;
      }
      record.aliases.push_back(std::move(declaration));
    }
  }
  if (keepsName || !record.isRoot) return;
  const std::string& name = record.typedefName.empty() ? record.name : record.typedefName;
  if (auto stem = nameBeforePasting(catalog_, *reached.declaration, name)) record.typedefName = *std::move(stem);
}

}  // namespace sunda::read

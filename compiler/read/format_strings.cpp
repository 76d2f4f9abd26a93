#include "read/format_strings.hpp"

#include <clang/Sema/Initialization.h>
#include <clang/Sema/Sema.h>

#include "read/semantics.hpp"
#include "read/types.hpp"

namespace sunda::read {
namespace {

/// `const std::string&`. Null if the headers do not include it.
clang::QualType stringReference(TranslationUnit& unit) {
  std::string ignored;
  return unit.parseType("const ::std::string&", ignored);
}

bool isConstevalConstructor(const clang::Decl* member) {
  const clang::FunctionDecl* function = member->getAsFunction();
  return llvm::isa_and_nonnull<clang::CXXConstructorDecl>(function) && function->isConsteval();
}

bool onlyWrapsString(TranslationUnit& unit, const clang::CXXRecordDecl* record) {
  if (record == nullptr || complete(unit, *record) || !record->hasDefinition()) return false;
  record = record->getDefinition();
  if (!record->isAggregate() || record->getNumBases() > 0 || !llvm::hasSingleElement(record->fields())) return false;
  const clang::QualType string = stringReference(unit);
  bool converts = false;
  return !string.isNull() && !unit.trap([&] {
    clang::OpaqueValueExpr value(unit.end(), string.getNonReferenceType(), clang::VK_LValue);
    const auto field = clang::InitializedEntity::InitializeTemporary(record->field_begin()->getType());
    converts = unit.sema().CanPerformCopyInitialization(field, &value);
  }) && converts;
}

}  // namespace

clang::QualType uncheckedFormatOf(TranslationUnit& unit, const clang::ParmVarDecl& parameter) {
  const auto* function = llvm::dyn_cast<clang::FunctionDecl>(parameter.getDeclContext());
  if (function == nullptr || function->getPrimaryTemplate() == nullptr || parameter.hasDefaultArg()) return {};
  const clang::CXXRecordDecl* format = parameter.getType().getNonReferenceType()->getAsCXXRecordDecl();
  const auto* instance = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(format);
  if (instance == nullptr ||
      llvm::none_of(instance->getSpecializedTemplate()->getTemplatedDecl()->redecls(),
                    [](const clang::TagDecl* each) { return llvm::any_of(each->decls(), isConstevalConstructor); })) {
    return {};
  }
  if (complete(unit, *format) || !format->hasDefinition()) return {};
  for (const clang::CXXConstructorDecl* constructor : format->getDefinition()->ctors()) {
    if (!isPublic(*constructor) || constructor->isConsteval() || constructor->isExplicit() ||
        constructor->isDeleted() || constructor->getNumParams() != 1) {
      continue;
    }
    const clang::QualType type = constructor->getParamDecl(0)->getType().getNonReferenceType().getUnqualifiedType();
    if (onlyWrapsString(unit, type->getAsCXXRecordDecl())) return type;
  }
  return {};
}

std::optional<api::Type> readFormatString(Catalog& catalog, const clang::ParmVarDecl& parameter) {
  const clang::QualType unchecked = uncheckedFormatOf(catalog.unit(), parameter);
  const std::optional<std::string> spelled = unchecked.isNull() ? std::nullopt : catalog.source().type(unchecked);
  if (!spelled) return std::nullopt;
  api::Type type = readType(catalog, stringReference(catalog.unit()));
  type.cpp = *spelled;
  return type;
}

}  // namespace sunda::read

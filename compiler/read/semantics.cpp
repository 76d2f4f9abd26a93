#include "read/semantics.hpp"

#include <clang/Sema/EnterExpressionEvaluationContext.h>
#include <clang/Sema/Sema.h>
#include <clang/Sema/TemplateDeduction.h>

namespace sunda::read {
namespace {

/// Sema fills declarations in lazily, so even its queries take them as mutable.
template <class Node>
Node* edit(const Node& node) {
  return const_cast<Node*>(&node);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

/// Finds an error that was reported earlier, in this class or in one that it is made of.
Failure earlierFailure(const TranslationUnit& unit, const clang::CXXRecordDecl* record,
                       llvm::SmallPtrSetImpl<const clang::Decl*>& seen) {
  if (record == nullptr || !seen.insert(record).second) return std::nullopt;
  if (const std::string* message = unit.log().failureOf(*record)) return *message;
  if (record->isInvalidDecl()) return "it depends on a template instance that does not compile";
  record = record->getDefinition();
  // The headers compiled, so what they define outright is sound.
  if (record == nullptr || record->getTemplateInstantiationPattern() == nullptr) return std::nullopt;
  for (const clang::CXXBaseSpecifier& base : record->bases()) {
    if (Failure failure = earlierFailure(unit, base.getType()->getAsCXXRecordDecl(), seen)) return failure;
  }
  for (const clang::FieldDecl* field : record->fields()) {
    const clang::CXXRecordDecl* part = field->getType()->getBaseElementTypeUnsafe()->getAsCXXRecordDecl();
    if (Failure failure = earlierFailure(unit, part, seen)) return failure;
  }
  return std::nullopt;
}

const clang::CXXMethodDecl* usable(TranslationUnit& unit, llvm::function_ref<const clang::CXXMethodDecl*()> lookUp) {
  const clang::CXXMethodDecl* method = nullptr;
  if (unit.trap([&] { method = lookUp(); })) return nullptr;
  return method == nullptr || method->isDeleted() || method->isInvalidDecl() ? nullptr : method;
}

}  // namespace

Failure complete(TranslationUnit& unit, const clang::TagDecl& tag) {
  if (const auto* enumeration = llvm::dyn_cast<clang::EnumDecl>(&tag)) {
    const clang::EnumDecl* pattern = enumeration->getInstantiatedFromMemberEnum();
    if (tag.getDefinition() != nullptr || pattern == nullptr || pattern->getDefinition() == nullptr) return {};
    return unit.trap([&] { unit.sema().RequireCompleteEnumDecl(edit(*enumeration), unit.end()); });
  }
  const clang::QualType type = unit.context().getCanonicalTagType(&tag);
  if (Failure failure = unit.trap([&] { (void)unit.sema().isCompleteType(unit.end(), type); })) return failure;
  llvm::SmallPtrSet<const clang::Decl*, 16> seen;
  return earlierFailure(unit, type->getAsCXXRecordDecl(), seen);
}

Failure deduceResult(TranslationUnit& unit, const clang::FunctionDecl& function) {
  if (function.getReturnType()->isUndeducedType()) {
    if (Failure failure = unit.trap([&] { unit.sema().DeduceReturnType(edit(function), unit.end()); })) return failure;
  }
  if (const std::string* message = unit.log().failureOf(function)) return *message;
  if (function.isInvalidDecl() || function.getReturnType()->isUndeducedType() || function.getType()->containsErrors()) {
    return "it depends on a template instance that does not compile";
  }
  return std::nullopt;
}

Failure instantiateBody(TranslationUnit& unit, const clang::FunctionDecl& function, Callees callees) {
  return unit.trap(
      [&] { unit.sema().InstantiateFunctionDefinition(unit.end(), edit(function), callees == Callees::Instantiate); });
}

bool meetsConstraints(TranslationUnit& unit, const clang::FunctionDecl& function) {
  if (!function.getTrailingRequiresClause()) return true;
  clang::ConstraintSatisfaction satisfaction;
  bool isBroken = false;
  const Failure failure = unit.trap([&] {
    isBroken = unit.sema().CheckFunctionConstraints(&function, satisfaction, unit.end(),
                                                    /*ForOverloadResolution=*/true);
  });
  return !failure && !isBroken && satisfaction.IsSatisfied;
}

bool isNoexcept(TranslationUnit& unit, const clang::FunctionDecl& function) {
  const auto* type = function.getType()->getAs<clang::FunctionProtoType>();
  if (type != nullptr && clang::isUnresolvedExceptionSpec(type->getExceptionSpecType())) {
    if (unit.trap([&] { type = unit.sema().ResolveExceptionSpec(unit.end(), type); })) return false;
  }
  return type != nullptr && !clang::isUnresolvedExceptionSpec(type->getExceptionSpecType()) && type->isNothrow();
}

const clang::Expr* defaultArgument(TranslationUnit& unit, const clang::FunctionDecl& function, unsigned index) {
  const clang::ParmVarDecl& parameter = *function.getParamDecl(index);
  if (parameter.hasUninstantiatedDefaultArg() &&
      unit.trap([&] { unit.sema().InstantiateDefaultArgument(unit.end(), edit(function), edit(parameter)); })) {
    return nullptr;
  }
  if (parameter.hasUninstantiatedDefaultArg() || parameter.hasUnparsedDefaultArg()) return nullptr;
  const clang::Expr* value = parameter.getDefaultArg();
  return value == nullptr || value->containsErrors() ? nullptr : value;
}

Failure instantiateInitializer(TranslationUnit& unit, const clang::VarDecl& variable) {
  if (clang::isTemplateInstantiation(variable.getTemplateSpecializationKind()) &&
      variable.getAnyInitializer() == nullptr) {
    if (Failure failure = unit.trap([&] { unit.sema().InstantiateVariableDefinition(unit.end(), edit(variable)); })) {
      return failure;
    }
  }
  if (const std::string* message = unit.log().failureOf(variable)) return *message;
  if (variable.isInvalidDecl() || variable.getType()->isUndeducedType()) return "its type cannot be deduced";
  return std::nullopt;
}

const clang::FunctionDecl* instantiateFunction(TranslationUnit& unit, const clang::FunctionTemplateDecl& pattern,
                                               clang::TemplateArgumentListInfo arguments) {
  clang::FunctionDecl* instance = nullptr;
  auto result = clang::TemplateDeductionResult::Invalid;
  const Failure failure = unit.trap([&] {
    clang::sema::TemplateDeductionInfo details(unit.end());
    result = unit.sema().DeduceTemplateArguments(edit(pattern), &arguments, instance, details);
  });
  return !failure && result == clang::TemplateDeductionResult::Success ? instance : nullptr;
}

clang::QualType instantiateType(TranslationUnit& unit, const clang::TemplateDecl& pattern,
                                clang::TemplateArgumentListInfo arguments, std::string& error) {
  clang::QualType type;
  const Failure failure = unit.trap([&] {
    type = unit.sema().CheckTemplateIdType(clang::ElaboratedTypeKeyword::None, clang::TemplateName(edit(pattern)),
                                           unit.end(), arguments, nullptr, /*ForNestedNameSpecifier=*/false);
  });
  error = failure.value_or("");
  return failure ? clang::QualType() : type;
}

const clang::CXXMethodDecl* defaultConstructor(TranslationUnit& unit, const clang::CXXRecordDecl& record) {
  return usable(unit, [&] { return unit.sema().LookupDefaultConstructor(edit(record)); });
}

const clang::CXXMethodDecl* copyConstructor(TranslationUnit& unit, const clang::CXXRecordDecl& record) {
  return usable(unit, [&] { return unit.sema().LookupCopyingConstructor(edit(record), clang::Qualifiers::Const); });
}

const clang::CXXMethodDecl* copyAssignment(TranslationUnit& unit, const clang::CXXRecordDecl& record) {
  return usable(unit, [&] {
    return unit.sema().LookupCopyingAssignment(edit(record), clang::Qualifiers::Const, /*RValueThis=*/false, 0);
  });
}

const clang::CXXMethodDecl* destructor(TranslationUnit& unit, const clang::CXXRecordDecl& record) {
  return usable(unit, [&] { return unit.sema().LookupDestructor(edit(record)); });
}

bool canInherit(TranslationUnit& unit, const clang::ConstructorUsingShadowDecl& shadow,
                const clang::CXXConstructorDecl& constructor) {
  return usable(unit, [&] {
           return unit.sema().findInheritingConstructor(unit.end(), edit(constructor), edit(shadow));
         }) != nullptr;
}

}  // namespace sunda::read

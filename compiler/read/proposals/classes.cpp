#include "read/proposals/classes.hpp"

#include "read/proposals/advice.hpp"
#include "read/proposals/functions.hpp"
#include "read/semantics.hpp"
#include "read/types.hpp"

// A library's main class may be a template that only its users instantiate:
//
//     struct Euclidean : Space<float> {};
//     template <class T> struct Index { Index(Space<T>*); };
//
// Only an `Index<float>` can be made from what is bound, so that one is proposed.
namespace sunda::read {
namespace {

constexpr unsigned methodBudget = 400;
constexpr std::size_t maxInstancesEach = 4;

/// Its definition, unless it is a trait or a tag, on whose objects there is nothing to call.
const clang::CXXRecordDecl* usefulDefinition(const clang::ClassTemplateDecl& pattern) {
  const clang::CXXRecordDecl* definition = pattern.getTemplatedDecl()->getDefinition();
  const auto isCallable = [](const clang::CXXMethodDecl* method) {
    return isPublic(*method) && !method->isStatic() && !method->isImplicit() && !method->isDeleted();
  };
  return definition != nullptr && llvm::any_of(definition->methods(), isCallable) ? definition : nullptr;
}

std::vector<Arguments> candidatesFor(const clang::ClassTemplateDecl& pattern, const clang::CXXRecordDecl& definition,
                                     const BoundInstances& instances, const CommonTypes& common) {
  const Arguments open = openArguments(pattern);
  std::vector<Arguments> lists{open};  // Whole if every parameter has a default.
  const auto deduceFrom = [&](clang::QualType type) {
    if (!BoundInstances::isStandardInstance(type)) llvm::append_range(lists, instances.deduce(type, open));
  };
  for (const clang::CXXConstructorDecl* constructor : definition.ctors()) {
    if (!isPublic(*constructor)) continue;
    for (const clang::ParmVarDecl* parameter : constructor->parameters()) deduceFrom(parameter->getType());
  }
  for (const clang::CXXBaseSpecifier& base : definition.bases()) {
    if (base.getAccessSpecifier() == clang::AS_public) deduceFrom(base.getType());
  }
  for (const clang::ClassTemplateSpecializationDecl* instance : pattern.specializations()) {
    if (instance->hasDefinition()) lists.push_back(essentialArguments(*instance));
  }
  if (pattern.hasAssociatedConstraints() && openTypes(pattern, open).size() == open.size()) {
    for (const clang::QualType type : common.few()) lists.push_back(filledWith(pattern, open, type));
  }
  return lists;
}

/// Null unless it compiles and has a name.
const clang::CXXRecordDecl* instanceOf(Catalog& catalog, const clang::ClassTemplateDecl& pattern,
                                       const Arguments& arguments, clang::QualType& type) {
  if (!isComplete(arguments)) return nullptr;
  std::string ignored;
  type = instantiateType(catalog.unit(), pattern, asWritten(catalog.unit(), arguments), ignored);
  const clang::CXXRecordDecl* record = type.isNull() ? nullptr : type->getAsCXXRecordDecl();
  if (record == nullptr || !catalog.source().name(*record) || complete(catalog.unit(), *record)) return nullptr;
  return record->getDefinition();
}

/// Whether it has a class that is not bound as an argument, and so is part of the library's workings.
bool hasUnboundArgument(const Catalog& catalog, const Arguments& arguments) {
  return llvm::any_of(arguments, [&](const clang::TemplateArgument& each) {
    if (each.getKind() != clang::TemplateArgument::Type) return false;
    const clang::CXXRecordDecl* record = each.getAsType()->getAsCXXRecordDecl();
    return record != nullptr && !isStandard(*record) && catalog.find(*record) == nullptr;
  });
}

}  // namespace

void proposeClasses(Catalog& catalog, llvm::ArrayRef<const clang::ClassTemplateDecl*> patterns) {
  if (patterns.empty()) return;
  const BoundInstances instances(catalog);
  const CommonTypes common(catalog.unit());
  unsigned budget = methodBudget;
  for (const clang::ClassTemplateDecl* pattern : patterns) {
    const clang::CXXRecordDecl* definition = usefulDefinition(*pattern);
    if (definition == nullptr || pattern->isCXXClassMember() || isInternal(catalog.describe(*pattern))) continue;
    std::size_t count = 0;
    for (const Arguments& list : candidatesFor(*pattern, *definition, instances, common)) {
      if (count == maxInstancesEach || budget == 0 || hasUnboundArgument(catalog, list)) continue;
      clang::QualType type;
      const clang::CXXRecordDecl* instance = instanceOf(catalog, *pattern, list, type);
      if (instance == nullptr || catalog.find(*instance) != nullptr) continue;
      const unsigned cost = weightOf(*instance, catalog).methods;
      if (cost > budget) break;
      budget -= cost;
      ++count;
      catalog.noteProposed(*instance);
      readType(catalog, type);
    }
  }
}

void reportClass(Catalog& catalog, const clang::ClassTemplateDecl& pattern, bool triesExamples) {
  const api::Declaration declaration = catalog.describe(pattern);
  std::string rule = ruleFor(declaration.qualifiedName, pattern);
  if (triesExamples && declaration.isRoot && !isInternal(declaration)) {
    const Arguments example = filledWith(pattern, openArguments(pattern), catalog.context().IntTy);
    if (clang::QualType type; instanceOf(catalog, pattern, example, type) != nullptr && !example.empty()) {
      rule = ruleFor(catalog, declaration.qualifiedName, example);
    }
  }
  catalog.skip(declaration, "template",
               "it is a class template that no signature, base or alias instantiates; to bind an instance, " + rule,
               signatureOf(pattern));
}

}  // namespace sunda::read

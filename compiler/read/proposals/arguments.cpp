#include "read/proposals/arguments.hpp"

#include <clang/Basic/TargetInfo.h>
#include <clang/Sema/Sema.h>

#include "read/semantics.hpp"

namespace sunda::read {
namespace {

using clang::TemplateArgument;
using llvm::dyn_cast;

/// Each parameter of a product, as in `Matrix<T, M, K> * Matrix<T, K, N>`, multiplies the ways to deduce.
constexpr std::size_t maxDeductions = 256;

const clang::TemplateArgumentLoc* defaultOf(const clang::NamedDecl& parameter) {
  const auto of = [](const auto* each) { return each->hasDefaultArgument() ? &each->getDefaultArgument() : nullptr; };
  if (const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(&parameter)) return of(type);
  if (const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(&parameter)) return of(value);
  return of(llvm::cast<clang::TemplateTemplateParmDecl>(&parameter));
}

const clang::TemplateSpecializationType* dependentInstanceIn(clang::QualType type) {
  type = type.getNonReferenceType().getCanonicalType();
  if (type->isPointerType()) type = type->getPointeeType();
  const auto* instance = dyn_cast<clang::TemplateSpecializationType>(type.getTypePtr());
  const clang::TemplateDecl* pattern = instance != nullptr ? instance->getTemplateName().getAsTemplateDecl() : nullptr;
  return llvm::isa_and_nonnull<clang::ClassTemplateDecl>(pattern) ? instance : nullptr;
}

bool bind(unsigned index, const TemplateArgument& actual, Arguments& bound) {
  if (bound.size() <= index) bound.resize(index + 1);
  if (bound[index].isNull()) bound[index] = actual;
  if (bound[index].getKind() == TemplateArgument::Integral && actual.getKind() == TemplateArgument::Integral) {
    return llvm::APSInt::isSameValue(bound[index].getAsIntegral(), actual.getAsIntegral());
  }
  return bound[index].structurallyEquals(actual);
}

bool unify(const TemplateArgument& wanted, const TemplateArgument& actual, Arguments& bound);

bool unify(const clang::TemplateSpecializationType& wanted, const clang::ClassTemplateSpecializationDecl& actual,
           Arguments& bound) {
  if (!clang::declaresSameEntity(wanted.getTemplateName().getAsTemplateDecl(), actual.getSpecializedTemplate())) {
    return false;
  }
  return llvm::equal(flatten(wanted.template_arguments()), flatten(actual.getTemplateArgs().asArray()),
                     [&](const auto& one, const auto& other) { return unify(one, other, bound); });
}

/// What cannot be deduced from is taken to fit. The caller checks the instance that comes of it.
bool unify(const TemplateArgument& wanted, const TemplateArgument& actual, Arguments& bound) {
  if (wanted.isPackExpansion()) return false;
  if (wanted.getKind() == TemplateArgument::Expression) {
    const auto* name = dyn_cast<clang::DeclRefExpr>(wanted.getAsExpr()->IgnoreParenImpCasts());
    const auto* parameter = name != nullptr ? dyn_cast<clang::NonTypeTemplateParmDecl>(name->getDecl()) : nullptr;
    return parameter == nullptr || bind(parameter->getIndex(), actual, bound);
  }
  if (!wanted.isDependent()) return wanted.structurallyEquals(actual);
  if (wanted.getKind() != TemplateArgument::Type || actual.getKind() != TemplateArgument::Type) return true;

  const clang::QualType from = wanted.getAsType().getCanonicalType();
  const clang::QualType to = actual.getAsType().getCanonicalType();
  if (const auto* parameter = dyn_cast<clang::TemplateTypeParmType>(from.getTypePtr())) {
    return bind(parameter->getIndex(), from.hasQualifiers() ? to.getUnqualifiedType() : to, bound);
  }
  if (from->isPointerType()) return to->isPointerType() && unify(from->getPointeeType(), to->getPointeeType(), bound);
  const auto* instance = dyn_cast<clang::TemplateSpecializationType>(from.getTypePtr());
  const auto* record = llvm::dyn_cast_or_null<clang::ClassTemplateSpecializationDecl>(to->getAsCXXRecordDecl());
  return instance == nullptr || (record != nullptr && unify(*instance, *record, bound));
}

}  // namespace

const clang::TemplateParameterList& parametersOf(const clang::TemplateDecl& pattern) {
  return *llvm::cast<clang::TemplateDecl>(pattern.getMostRecentDecl())->getTemplateParameters();
}

unsigned countRequired(const clang::TemplateDecl& pattern) {
  const clang::TemplateParameterList& parameters = parametersOf(pattern);
  // A pack of values, as in `enable_if_t<...>...`, is there to stay empty.
  const auto isOptional = [](const clang::NamedDecl& each) {
    return defaultOf(each) != nullptr || (each.isParameterPack() && each.getIdentifier() == nullptr);
  };
  unsigned count = parameters.size();
  while (count > 0 && isOptional(*parameters.getParam(count - 1))) --count;
  return count;
}

Arguments openArguments(const clang::TemplateDecl& pattern) {
  Arguments arguments(countRequired(pattern));
  for (auto [argument, parameter] : llvm::zip(arguments, parametersOf(pattern))) {
    const clang::TemplateArgumentLoc* given = defaultOf(*parameter);
    if (given != nullptr && !given->getArgument().isInstantiationDependent()) argument = given->getArgument();
  }
  return arguments;
}

std::vector<unsigned> openTypes(const clang::TemplateDecl& pattern, const Arguments& arguments) {
  std::vector<unsigned> places;
  for (const auto& [argument, parameter] : llvm::zip(arguments, parametersOf(pattern))) {
    const auto* type = dyn_cast<clang::TemplateTypeParmDecl>(parameter);
    if (argument.isNull() && type != nullptr && !type->isParameterPack()) places.push_back(type->getIndex());
  }
  return places;
}

Arguments filledWith(const clang::TemplateDecl& pattern, Arguments arguments, clang::QualType type) {
  const clang::ASTContext& context = pattern.getASTContext();
  for (auto [argument, parameter] : llvm::zip(arguments, parametersOf(pattern))) {
    if (!argument.isNull()) continue;
    if (llvm::isa<clang::TemplateTypeParmDecl>(parameter)) argument = type;
    const auto* value = dyn_cast<clang::NonTypeTemplateParmDecl>(parameter);
    if (value != nullptr && !value->getType()->isDependentType() && value->getType()->isIntegralType(context)) {
      const clang::QualType number = value->getType().getCanonicalType();
      argument = {context, context.MakeIntValue(1, number), number};
    }
  }
  return arguments;
}

bool isComplete(const Arguments& arguments) {
  return llvm::none_of(arguments, [](const TemplateArgument& each) { return each.isNull(); });
}

clang::TemplateArgumentListInfo asWritten(TranslationUnit& unit, const Arguments& arguments) {
  clang::TemplateArgumentListInfo list(unit.end(), unit.end());
  for (const TemplateArgument& each : arguments) {
    const bool isValue = each.getKind() != TemplateArgument::Type && each.getKind() != TemplateArgument::Expression;
    list.addArgument(unit.sema().getTrivialTemplateArgumentLoc(
        each, isValue ? each.getNonTypeTemplateArgumentType() : clang::QualType(), unit.end()));
  }
  return list;
}

CommonTypes::CommonTypes(TranslationUnit& unit) {
  clang::ASTContext& context = unit.context();
  // Java maps a `long` by the alias that it is written with, and the headers may not have this one.
  const clang::QualType int64 =
      context.getTypedefType(clang::ElaboratedTypeKeyword::None, std::nullopt,
                             context.buildImplicitTypedef(context.getIntTypeForBitwidth(64, /*Signed=*/1), "int64_t"));
  all_ = {context.BoolTy, context.UnsignedCharTy, context.IntTy, int64, context.FloatTy, context.DoubleTy};
  few_ = {context.IntTy, context.DoubleTy};

  std::string ignored;
  const clang::QualType string = unit.parseType("::std::string", ignored);
  const clang::TagDecl* tag = string.isNull() ? nullptr : string->getAsTagDecl();
  if (tag == nullptr || complete(unit, *tag) || tag->getDefinition() == nullptr) return;
  string_ = string;
  all_.push_back(string);
  few_.push_back(string);
}

BoundInstances::BoundInstances(const Catalog& catalog) {
  for (const Reached& reached : catalog.reached()) {
    const auto* instance = dyn_cast<clang::ClassTemplateSpecializationDecl>(reached.declaration);
    if (instance == nullptr || reached.lineage.chain > 0 || !reached.record->isComplete) continue;
    byTemplate_[instance->getSpecializedTemplate()->getCanonicalDecl()].push_back(instance);
  }
}

bool BoundInstances::isStandardInstance(clang::QualType type) {
  const clang::TemplateSpecializationType* instance = dependentInstanceIn(type);
  return instance != nullptr && isStandard(*instance->getTemplateName().getAsTemplateDecl());
}

std::vector<Arguments> BoundInstances::deduce(llvm::ArrayRef<clang::QualType> types, const Arguments& start) const {
  std::vector<Arguments> lists{start};
  for (const clang::QualType type : types) {
    const clang::TemplateSpecializationType* wanted = dependentInstanceIn(type);
    if (wanted == nullptr) continue;
    const auto instances = byTemplate_.lookup(wanted->getTemplateName().getAsTemplateDecl()->getCanonicalDecl());
    for (const Arguments& list : std::exchange(lists, {})) {
      for (const clang::ClassTemplateSpecializationDecl* instance : instances) {
        Arguments bound = list;
        if (lists.size() < maxDeductions && unify(*wanted, *instance, bound)) lists.push_back(std::move(bound));
      }
    }
  }
  return lists;
}

}  // namespace sunda::read

#include "read/proposals/packs.hpp"

#include "read/format_strings.hpp"

namespace sunda::read {
namespace {

/// The function's parameter that is of this template parameter's type, or null.
const clang::ParmVarDecl* parameterOf(const clang::FunctionTemplateDecl& pattern, unsigned place) {
  for (const clang::ParmVarDecl* parameter : pattern.getTemplatedDecl()->parameters()) {
    const clang::QualType type = parameter->getType().getNonPackExpansionType().getNonReferenceType();
    const auto* named = type->getAs<clang::TemplateTypeParmType>();
    if (named != nullptr && named->getIndex() == place) return parameter;
  }
  return nullptr;
}

/// Whether a call with so many arguments could be meant for another overload, which C++ prefers to an empty pack.
bool hasRival(const clang::FunctionTemplateDecl& pattern, unsigned count) {
  const auto overloads = pattern.getDeclContext()->getRedeclContext()->lookup(pattern.getDeclName());
  return llvm::any_of(overloads, [&](const clang::NamedDecl* each) {
    const clang::FunctionDecl* other = each->getUnderlyingDecl()->getAsFunction();
    return other != nullptr && !clang::declaresSameEntity(each, &pattern) && other->getNumParams() >= count &&
           other->getMinRequiredArguments() <= count;
  });
}

}  // namespace

bool Packs::endsWithPack(const clang::FunctionTemplateDecl& pattern) {
  const unsigned count = countRequired(pattern);
  const clang::FunctionDecl& function = *pattern.getTemplatedDecl();
  if (count == 0 || function.param_empty() || !function.parameters().back()->isParameterPack()) return false;
  for (unsigned place = 0; place < count; ++place) {
    const clang::NamedDecl* parameter = parametersOf(pattern).getParam(place);
    if (parameterOf(pattern, place) == nullptr || parameter->isParameterPack() != (place + 1 == count)) return false;
  }
  return true;
}

bool Packs::isFormatted(const clang::FunctionTemplateDecl& pattern) {
  const clang::FunctionDecl* instance =
      trials_.declare(pattern, filledWith(pattern, openArguments(pattern), unit_.context().DoubleTy));
  return instance != nullptr && llvm::any_of(instance->parameters(), [&](const clang::ParmVarDecl* each) {
           return !uncheckedFormatOf(unit_, *each).isNull();
         });
}

std::vector<Arguments> Packs::mixes(const clang::FunctionTemplateDecl& pattern, unsigned length) {
  const unsigned pack = countRequired(pattern) - 1;
  if (length < pack || (length == pack && hasRival(pattern, pattern.getTemplatedDecl()->getNumParams() - 1))) return {};
  const clang::ASTContext& context = unit_.context();
  // An `int` prints as a `long` does.
  const bool hasInt = !isFormatted(pattern);
  std::vector<clang::QualType> types = common_.all();
  std::erase_if(types, [&](clang::QualType type) {
    return type == context.UnsignedCharTy || type == context.FloatTy || (type == context.IntTy && !hasInt) ||
           (type == context.BoolTy && length == maxLength);
  });

  std::vector<Arguments> lists{{}};
  for (unsigned place = 0; place < length; ++place) {
    const clang::QualType declared = parameterOf(pattern, std::min(place, pack))->getType().getNonPackExpansionType();
    for (const Arguments& start : std::exchange(lists, {})) {
      for (const clang::QualType type : types) {
        // As a variable, a string can be kept alive for code that stores a view of it.
        const bool isVariable = type == common_.string() && declared->isRValueReferenceType();
        lists.emplace_back(start).emplace_back(isVariable ? context.getLValueReferenceType(type.withConst()) : type);
      }
    }
  }
  return lists;
}

}  // namespace sunda::read

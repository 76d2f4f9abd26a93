#include "read/proposals/candidates.hpp"

#include "read/proposals/handed_on.hpp"

namespace sunda::read {
namespace {

using clang::TemplateArgument;

bool isForwarded(const clang::FunctionTemplateDecl& pattern, unsigned place) {
  return llvm::any_of(pattern.getTemplatedDecl()->parameters(), [&](const clang::ParmVarDecl* parameter) {
    const auto* type = parameter->getType().getNonReferenceType()->getAs<clang::TemplateTypeParmType>();
    return parameter->getType()->isRValueReferenceType() && type != nullptr && type->getIndex() == place;
  });
}

/// Not what a call deduces from a literal, a variable of a built-in type or an iterator.
bool isPlain(const TemplateArgument& argument) {
  if (argument.getKind() != TemplateArgument::Type) return argument.getKind() == TemplateArgument::Integral;
  const clang::QualType type = argument.getAsType();
  if (type->isReferenceType()) return type.getNonReferenceType()->isRecordType();
  return !type->isArrayType() && !type->isPointerType() && !type->isNullPtrType();
}

}  // namespace

Candidates::Candidates(Catalog& catalog, Trials& trials)
    : catalog_(catalog), common_(catalog.unit()), instances_(catalog), callables_(catalog.unit(), trials, common_) {
  for (const Reached& reached : catalog.reached()) {
    const api::Record& record = *reached.record;
    if (record.isRoot && record.isComplete && (reached.lineage.origin == nullptr || !record.aliases.empty())) {
      classes_.push_back(catalog.context().getCanonicalTagType(reached.declaration));
    }
  }
}

std::vector<Arguments> Candidates::deduced(const clang::FunctionTemplateDecl& pattern) {
  std::vector<clang::QualType> types;
  std::vector<clang::QualType> ownTypes;
  for (const clang::ParmVarDecl* parameter : pattern.getTemplatedDecl()->parameters()) {
    types.push_back(parameter->getType());
    if (!BoundInstances::isStandardInstance(types.back())) ownTypes.push_back(types.back());
  }
  // A standard container can be made for any element, so it need not be bound yet.
  std::vector<Arguments> lists = instances_.deduce(ownTypes, openArguments(pattern));
  if (ownTypes.size() < types.size() && !llvm::all_of(lists, isComplete)) {
    llvm::append_range(lists, instances_.deduce(types, openArguments(pattern)));
  }
  return lists;
}

std::vector<Arguments> Candidates::withCommonTypes(const Arguments& start, llvm::ArrayRef<unsigned> places,
                                                   llvm::ArrayRef<clang::QualType> types) const {
  if (places.empty()) return {start};
  std::vector<Arguments> lists;
  for (const clang::QualType type : types) {
    Arguments& list = lists.emplace_back(start);
    for (const unsigned place : places) list[place] = type;
  }
  if (places.size() != 2) return lists;
  // A key and its value.
  for (const clang::QualType first : common_.few()) {
    const bool isText = first == common_.string() && types.size() > common_.few().size();
    for (const clang::QualType second : isText ? common_.all() : common_.few()) {
      if (first == second) continue;
      Arguments& list = lists.emplace_back(start);
      list[places[0]] = first;
      list[places[1]] = second;
    }
  }
  return lists;
}

std::vector<Arguments> Candidates::likely(const clang::FunctionTemplateDecl& pattern) {
  std::vector<Arguments> lists;
  const std::vector<Arguments> starts = deduced(pattern);
  for (const Arguments& start : starts) {
    std::vector<unsigned> places = openTypes(pattern, start);
    if (places.size() != static_cast<std::size_t>(llvm::count_if(start, std::mem_fn(&TemplateArgument::isNull)))) {
      continue;
    }
    const std::vector<unsigned> called = callables_.placesIn(pattern, start);
    std::erase_if(places, [&](unsigned place) { return llvm::is_contained(called, place); });
    // Java tells lambdas apart only by their arity, and each bound instance multiplies the types.
    const bool isSparing = !called.empty() || (starts.size() > 1 && &start != starts.data());
    for (Arguments& list : withCommonTypes(start, places, isSparing ? common_.few() : common_.all())) {
      std::optional<Arguments> whole = called.empty() ? list : callables_.fill(pattern, list, called);
      if (whole) lists.push_back(*std::move(whole));
    }
    if (places.size() == 1 && called.empty()) {
      llvm::append_range(lists, withCommonTypes(start, places, functionPointersFor(pattern, places.front())));
    }
  }
  return lists;
}

std::vector<Arguments> Candidates::classes(const clang::FunctionTemplateDecl& pattern) {
  std::vector<Arguments> lists;
  if (countRequired(pattern) != 1 || openTypes(pattern, openArguments(pattern)).empty()) return lists;
  for (const clang::QualType type : classes_) {
    // As an rvalue, the Java program's object would be emptied.
    lists.push_back({isForwarded(pattern, 0) ? catalog_.context().getLValueReferenceType(type) : type});
  }
  return lists;
}

std::vector<Arguments> Candidates::examples(const clang::FunctionTemplateDecl& pattern) {
  std::vector<Arguments> starts = deduced(pattern);
  starts.resize(1, openArguments(pattern));
  std::vector<Arguments> lists;
  for (const clang::QualType type : common_.few()) lists.push_back(filledWith(pattern, starts.front(), type));
  return lists;
}

Arguments Candidates::withOwnNumber(const clang::FunctionTemplateDecl& pattern,
                                    const clang::CXXRecordDecl& owner) const {
  const auto* instance = llvm::dyn_cast<clang::ClassTemplateSpecializationDecl>(&owner);
  const Arguments open = openArguments(pattern);
  if (instance == nullptr || openTypes(pattern, open).size() != open.size()) return {};
  const TemplateArgument& first = instance->getTemplateArgs()[0];
  if (first.getKind() != TemplateArgument::Type || !first.getAsType()->isArithmeticType()) return {};
  clang::QualType number = first.getAsType().getUnqualifiedType();
  // The common type has the spelling that Java's types and names go by.
  for (const clang::QualType common : common_.all()) {
    if (catalog_.context().hasSameType(common, number)) number = common;
  }
  return filledWith(pattern, open, number);
}

std::vector<Arguments> argumentsInUse(const clang::FunctionTemplateDecl& pattern) {
  std::vector<Arguments> lists;
  for (const clang::FunctionDecl* instance : pattern.specializations()) {
    if (!instance->isUsed() && instance->getTemplateSpecializationKind() != clang::TSK_ExplicitSpecialization) continue;
    Arguments list = flatten(instance->getTemplateSpecializationArgs()->asArray().take_front(countRequired(pattern)));
    if (!list.empty() && llvm::all_of(list, isPlain)) lists.push_back(std::move(list));
  }
  return lists;
}

}  // namespace sunda::read

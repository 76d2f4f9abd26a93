#include "plan/contracts/deleters.hpp"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "plan/contracts/wording.hpp"
#include "types/inheritance.hpp"

namespace sunda::plan {
namespace {

using api::Fate;
using api::Function;
using api::Origin;

/// The class of the one object that a function is given, by a pointer that lets it be changed.
const api::Record* soleOperandOf(const Function& function) {
  if (function.kind == Function::Kind::Constructor || function.parameters.size() != 1)
    return nullptr;
  const api::Type& type = function.parameters.front().type;
  return type.is(api::Type::Kind::Pointer) && !type.target().isConst ? types::recordBehind(type)
                                                                     : nullptr;
}

bool isMade(Origin origin) { return origin == Origin::New || origin == Origin::Malloced; }

bool isInOrDerives(const std::set<const api::Record*>& records, const api::Record& record) {
  return records.contains(&record) || std::ranges::any_of(record.bases, [&](const api::Base& base) {
           return isInOrDerives(records, *base.record);
         });
}

/// Whether one of these lowers a count, and is seen to leave the freeing to the only other.
bool isCalledAtZero(const std::vector<const Function*>& enders) {
  return std::ranges::count(enders, false, &Function::hasBody) == 1 &&
         std::ranges::any_of(enders, [](const Function* each) {
           return each->hasBody && !each->deletesAny && wording::countsReferences(*each);
         });
}

}  // namespace

Deleters::Deleters(const types::Declarations& declarations,
                   const std::vector<config::Rule>& rules) {
  const api::Api& api = declarations.api();
  for (const config::Rule& rule : rules) {
    if (rule.freedBy) declared_.insert(llvm::StringRef(*rule.freedBy).ltrim(':').str());
  }
  for (const Function& function : api.functions) note(function);
  for (const api::Record& record : api.records) {
    for (const Function& function : record.functions) note(function);
    const types::Inheritance::Record* inherited = declarations.inheritance().of(record);
    if (inherited == nullptr) continue;
    const config::manifest::Freeing& facts = inherited_[&record] = inherited->facts->freeing;
    if (facts.isCounted) counted_.insert(&record);
    if (facts.hasFactory) made_.insert(&record);
  }
}

void Deleters::note(const Function& function) {
  if (!function.forwardsTo.empty() && isDeclared(function)) declared_.insert(function.forwardsTo);
  // The function that it calls is noted, and must not count twice.
  if (function.isMacro || !function.forwardsTo.empty()) return;
  if (isMade(function.origin)) noteFactory(types::recordBehind(function.result));
  for (const api::Parameter& parameter : function.parameters) {
    if (isMade(parameter.output)) noteFactory(types::recordBehind(parameter.type.target()));
  }
  const bool isOnItself = function.kind == Function::Kind::Method && function.parameters.empty();
  const api::Record* record = isOnItself ? function.parent : soleOperandOf(function);
  if (record == nullptr) return;
  if (wording::countsReferences(function)) counted_.insert(record);
  const Fate fate = isOnItself ? function.receiverFate : function.parameters.front().fate;
  // A stream's own `close` or `finish` leaves the object to be deleted.
  const bool isNamed = isOnItself ? wording::destroys(function) || function.name == "Release" ||
                                        function.name == "release"
                                  : wording::ends(function);
  // `post(message)` may delete its message too, but that is not what it is for.
  if ((fate >= Fate::MayBeDestroyed && wording::ends(function)) ||
      (isNamed && (!function.hasBody || function.isVirtual)))
    enders_[record].push_back(&function);
}

void Deleters::noteFactory(const api::Record* record) {
  if (record == nullptr || !made_.insert(record).second) return;
  for (const api::Base& base : record->bases) noteFactory(base.record);
}

bool Deleters::isDeclared(const Function& function) const {
  return declared_.contains(function.qualifiedName);
}

bool Deleters::isNamedToDestroy(const Function& function) const {
  const api::Record* record = soleOperandOf(function);
  if (record == nullptr || function.kind == Function::Kind::Method || function.hasBody ||
      !wording::destroysWhole(function, *record)) {
    return false;
  }
  const auto enders = enders_.find(record);
  // Where references are counted, such a function often only drops one.
  if (isInOrDerives(counted_, *record) &&
      (enders == enders_.end() || !isCalledAtZero(enders->second)))
    return false;
  const api::Type& result = function.result;
  const bool isVoid = result.is(api::Type::Kind::Void);
  const bool isStatus =
      result.is(api::Type::Kind::Enum) || (result.is(api::Primitive::Int32) && !result.isUnsigned);
  if (enders == enders_.end() || enders->second.size() == 1) return isVoid || isStatus;
  // Beside `cursor_close`, an `int cursor_delete` is more likely to delete a row.
  return wording::namesClassBesideVerb(function, *record) &&
         (isVoid || (isStatus && llvm::StringRef(function.name).contains_insensitive("destroy")));
}

bool Deleters::hasFactory(const api::Record& record) const { return isInOrDerives(made_, record); }

bool Deleters::isProven(const api::Record& record) const {
  if (inherited_.contains(&record) && !inherited_.at(&record).isProven) return false;
  const auto found = enders_.find(&record);
  return found == enders_.end() || std::ranges::all_of(found->second, &Function::hasBody);
}

config::manifest::Freeing Deleters::factsOf(const api::Record& record) const {
  return {counted_.contains(&record), made_.contains(&record), isProven(record),
          soleDeleterOf(record)};
}

std::string Deleters::soleDeleterOf(const api::Record& record) const {
  if (const auto earlier = inherited_.find(&record); earlier != inherited_.end()) {
    if (!earlier->second.deleter.empty() || !earlier->second.isProven)
      return earlier->second.deleter;
  }
  const auto found = enders_.find(&record);
  if (found != enders_.end() && found->second.size() == 1) {
    const Function& only = *found->second.front();
    const bool isFunction = only.kind != Function::Kind::Method;
    if (isFunction && (only.parameters.front().fate == Fate::Destroyed || isNamedToDestroy(only)))
      return only.cpp;
  }
  return "";
}

std::optional<std::string> Deleters::of(const api::Record& record, Origin origin) const {
  if (isInOrDerives(counted_, record)) return std::nullopt;
  if (std::string deleter = soleDeleterOf(record); !deleter.empty()) return deleter;
  // A call of one whose body is seen ends the wrapper, so `delete` cannot come after it.
  if (!isProven(record) || origin == Origin::Malloced || !record.isComplete ||
      !record.hasPublicDestructor) {
    return std::nullopt;
  }
  const bool isLikeC = record.isTriviallyCopyable && !record.isPolymorphic;
  const bool mayBeWrong = isLikeC || (record.isPolymorphic && !record.hasVirtualDestructor);
  return origin == Origin::New || !mayBeWrong ? std::optional<std::string>("") : std::nullopt;
}

}  // namespace sunda::plan

// Decides which objects stop being Java's to free in a call.

#include <algorithm>

#include "plan/contracts/parts.hpp"
#include "plan/contracts/wording.hpp"

namespace sunda::plan {
namespace {

using api::Evidence;
using api::Fate;
using api::Function;
using types::Transfer;
using Kind = api::Type::Kind;

constexpr std::string_view kFreed = "is freed by the call";
constexpr std::string_view kMayBeFreed = "may be freed by the call, and else stays Java's";

bool isObjectPointer(const api::Type& type) {
  const api::Record* record = types::recordBehind(type);
  return type.is(Kind::Pointer) && record != nullptr && !record->isStandard;
}

/// Whether it is the one parameter that a name or comment could speak of.
bool isOnlyCandidate(const Draft& draft, std::size_t index) {
  const std::vector<api::Parameter>& parameters = draft.function.parameters;
  for (std::size_t i = 0; i < parameters.size(); ++i) {
    const api::Type& type = parameters[i].type;
    const bool isCandidate =
        isObjectPointer(type) && !type.target().isConst && draft.contract.handle != i;
    if (isCandidate != (i == index)) return false;
  }
  return true;
}

void add(Draft& draft, std::size_t index, Transfer::Kind kind, std::string fact, Evidence evidence,
         std::string_view key = "") {
  draft.contract.transfers.push_back({kind, index});
  draft.clauses.push_back({draft.nameOf(index), std::move(fact), evidence,
                           evidence == Evidence::Guess ? draft.ruleFor(key, index) : ""});
}

bool planProvenTransfer(Draft& draft, std::size_t index) {
  const api::Parameter& parameter = draft.function.parameters[index];
  const Evidence evidence = parameter.isDeclared ? Evidence::Attribute : Evidence::Proof;
  // An override may do otherwise.
  const bool isSure = parameter.isDeclared || draft.isSeen();
  if (parameter.fate == Fate::Unknown) return false;
  if (parameter.fate == Fate::Destroyed && isSure) {
    add(draft, index, Transfer::Kind::Destroyed, std::string(kFreed), evidence);
  } else if (!isObjectPointer(parameter.type)) {
    if (parameter.fate != Fate::Taken || !isSure) return false;
    draft.contract.taken.push_back(index);
    draft.clauses.push_back({draft.nameOf(index), "is moved into C++", evidence});
  } else if (parameter.fate >= Fate::MayBeDestroyed) {
    add(draft, index, Transfer::Kind::Risked, std::string(kMayBeFreed), evidence);
  } else if (parameter.fate == Fate::Taken && isSure) {
    add(draft, index, Transfer::Kind::Adopted,
        "is adopted by " + draft.keeperName(parameter) + ", which frees it", evidence);
  } else {
    add(draft, index, Transfer::Kind::Offered,
        "may be adopted by " + draft.keeperName(parameter) + ", and else stays Java's", evidence);
  }
  return true;
}

/// What may yet happen to an object that stays Java's for now.
void planLoan(Draft& draft, std::size_t index) {
  const Function& function = draft.function;
  const api::Parameter& parameter = function.parameters[index];
  const api::Record* keeper = draft.keeper();
  std::vector<Transfer>& transfers = draft.contract.transfers;
  const bool isForKeeper = keeper != nullptr && draft.contract.handle != index;
  if (isForKeeper && wording::removes(function)) {
    if (draft.isSeen() && !function.deletesAny && keeper->destruction.deletesAny &&
        !keeper->holdings.hasUniquePointers) {
      transfers.push_back({Transfer::Kind::HandedBack, index});
    }
    transfers.push_back({Transfer::Kind::LetGo, index});
    if (draft.isSeen() && !function.deletesAny) return;
  }
  if (parameter.isProvenTransient || parameter.isOnlyStored || !parameter.type.is(Kind::Pointer) ||
      parameter.type.target().isConst || wording::asks(function)) {
    return;
  }
  const api::Record* record = types::recordBehind(parameter.type);
  if (isForKeeper && keeper == record && !draft.isSeen() && wording::addsChild(function) &&
      !keeper->holdings.hasUniquePointers) {
    return add(draft, index, Transfer::Kind::AdoptedIfNew,
               "is adopted by " + draft.keeperName(parameter) + ", if C++ made it", Evidence::Guess,
               "takes");
  }
  if (draft.deleters.hasFactory(*record) && draft.contract.handle != index)
    transfers.push_back({Transfer::Kind::Lent, index});
  if (isForKeeper && keeper->holdings.hasUniquePointers) {
    add(draft, index, Transfer::Kind::AdoptedIfSeen,
        "is adopted by " + draft.keeperName(parameter) + " if that puts it in a unique pointer",
        Evidence::Observation);
  }
}

}  // namespace

bool planTransfer(Draft& draft, std::size_t index) {
  const Function& function = draft.function;
  const api::Parameter& parameter = function.parameters[index];
  if (draft.names(draft.rule.takes, index)) {
    draft.contract.taken.push_back(index);
    draft.clauses.push_back({draft.nameOf(index), "is moved into C++", Evidence::Rule});
    return true;
  }
  if (draft.names(draft.rule.destroys, index) ||
      (index == 0 && draft.deleters.isDeclared(function))) {
    add(draft, index, Transfer::Kind::Destroyed, std::string(kFreed), Evidence::Rule);
    return true;
  }
  if (draft.names(draft.rule.keeps, index)) return false;
  if (planProvenTransfer(draft, index)) return true;
  const api::Record* record = types::recordBehind(parameter.type);
  if (record == nullptr || record->isStandard || !parameter.type.isIndirect()) return false;
  if (draft.deleters.isNamedToDestroy(function)) {
    // In C, such a function often only empties a struct that its caller has made.
    const bool isStruct = record->isComplete && record->isTriviallyCopyable;
    add(draft, index, isStruct ? Transfer::Kind::DestroyedIfNew : Transfer::Kind::Destroyed,
        std::string(kFreed) + (isStruct ? ", if C++ made it" : ""), Evidence::Guess, "destroys");
    return true;
  }
  if (!parameter.isProvenTransient && !parameter.isOnlyStored && isOnlyCandidate(draft, index) &&
      wording::takesOwnership(function)) {
    add(draft, index, Transfer::Kind::MayBeAdopted,
        "is adopted by " + draft.keeperName(parameter) + ", which frees it", Evidence::Guess,
        "takes");
    return true;
  }
  planLoan(draft, index);
  return false;
}

void planReceiverTransfer(Draft& draft) {
  const Function& function = draft.function;
  if (function.kind != Function::Kind::Method) return;
  std::vector<Transfer>& transfers = draft.contract.transfers;
  const bool isByRule = std::ranges::count(draft.rule.destroys, "this") > 0;
  if (isByRule || (function.receiverFate == Fate::Destroyed && draft.isSeen())) {
    transfers.push_back({Transfer::Kind::Destroyed});
    draft.clauses.push_back(
        {"this", std::string(kFreed), isByRule ? Evidence::Rule : Evidence::Proof});
  } else if (function.receiverFate != Fate::Unknown) {
    transfers.push_back({Transfer::Kind::Risked});
    draft.clauses.push_back({"this", std::string(kMayBeFreed), Evidence::Proof});
  } else if (!draft.isSeen() && wording::ends(function) &&
             draft.deleters.hasFactory(*function.parent)) {
    transfers.push_back({Transfer::Kind::Lent});
  }
  const auto namesOne = [](const Transfer& each) { return each.kind == Transfer::Kind::LetGo; };
  if (draft.keeper() != nullptr && wording::removes(function) &&
      std::ranges::none_of(transfers, namesOne))
    transfers.push_back({Transfer::Kind::LetGo});
}

}  // namespace sunda::plan

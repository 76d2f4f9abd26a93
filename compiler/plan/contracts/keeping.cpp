// Decides how long an argument is kept alive for the object that C++ may store its address in.

#include <algorithm>

#include "api/holders.hpp"
#include "plan/contracts/parts.hpp"
#include "plan/contracts/wording.hpp"
#include "types/calls/bound_variables.hpp"

namespace sunda::plan {
namespace {

using api::Evidence;
using api::Function;
using types::canHoldAddresses;
using types::Keeping;
using types::recordBehind;
using Kind = api::Type::Kind;
using Storage = api::Parameter::Storage;

bool isConstructor(const Function& function) {
  return function.kind == Function::Kind::Constructor;
}

bool isFunctionPointer(const api::Type& type) {
  return type.isIndirect() && type.target().is(Kind::Function);
}

bool mayBeJava(const api::Type& type) {
  return isFunctionPointer(type) || (type.is(Kind::Pointer) && type.target().is(Kind::Record) &&
                                     type.target().record->isPolymorphic);
}

bool isStandardView(const api::Type& type) {
  const api::Record* record = recordBehind(type);
  return record != nullptr && !type.is(Kind::Pointer) &&
         (record->templateName == "std::basic_string_view" || record->templateName == "std::span");
}

/// Numbers, text or untyped memory.
bool isMemory(const api::Type& type) {
  return isStandardView(type) ||
         (type.is(Kind::Pointer) && recordBehind(type) == nullptr && !isFunctionPointer(type));
}

/// Whether a C++ temporary for this parameter, such as a `std::string`, must outlast the call too.
bool isTakenAsStored(const Draft& draft, const api::Type& type) {
  const Function& function = draft.function;
  if (draft.keeper() == nullptr || draft.contract.handle ||
      (!type.is(Kind::Pointer) && !type.is(Kind::Reference))) {
    return false;
  }
  if (isConstructor(function)) {
    return type.is(Kind::Pointer) ||
           (recordBehind(type) != function.parent && (!type.target().isConst || function.hasBody));
  }
  if (type.is(Kind::Reference)) return !type.target().isConst && wording::stores(function);
  return function.hasBody || wording::stores(function);
}

Keeping provenKeeping(const Draft& draft, const api::Parameter& parameter) {
  if (parameter.holder == api::kResultAsHolder) return Keeping::Origin;
  if (parameter.isDeclared || !draft.isSeen()) {
    const bool overwrites = !parameter.isDeclared && parameter.storage != Storage::Adding;
    return overwrites ? Keeping::MayReplace : Keeping::Kept;
  }
  if (isConstructor(draft.function) && parameter.isOnlyStored && !parameter.holder)
    return Keeping::Origin;
  if (parameter.storage == Storage::Replacing) return Keeping::Replaced;
  if (parameter.storage == Storage::MayReplace &&
      (parameter.isOnlyStored || parameter.isHeldGlobally))
    return Keeping::MayReplace;
  // Nothing can see a global's letting go, so a close must not wait for that.
  if (parameter.isHeldGlobally) return Keeping::Guessed;
  return parameter.isOnlyStored ? Keeping::Added : Keeping::Kept;
}

/// With no receiver or handle, a new object may point into what it was made from.
std::optional<Keeping> keepingByResult(const Draft& draft, const api::Type& type) {
  const Function& function = draft.function;
  const api::Record* made = recordBehind(function.result);
  const bool isStatic =
      function.kind == Function::Kind::Free || function.kind == Function::Kind::StaticMethod;
  if (!isStatic || !isMemory(type) || made == nullptr || made->isStandard || draft.isHandle(made) ||
      draft.rule.returns == config::Returns::Independent || wording::asks(function) ||
      function.result.isReference() ||
      (made->isComplete && !made->isAbstract && !canHoldAddresses(made))) {
    return std::nullopt;
  }
  return function.result.is(Kind::Pointer) ? Keeping::Recent : Keeping::Origin;
}

std::optional<Keeping> guessedKeeping(const Draft& draft, std::size_t index) {
  const Function& function = draft.function;
  const api::Type& type = function.parameters[index].type;
  const api::Record* record = recordBehind(type);
  if (draft.keeper() == nullptr) return keepingByResult(draft, type);
  const bool isObject = record != nullptr && (type.is(Kind::Pointer) || type.is(Kind::Reference));
  const bool isLent = isObject || isMemory(type) || isFunctionPointer(type);
  if (!isLent || draft.contract.handle == index || draft.isHandle(record)) return std::nullopt;
  const bool isConstReference = type.is(Kind::Reference) && type.target().isConst;
  // A standard string or function crosses as a temporary, which C++ is not meant to point at.
  if (isObject && !isMemory(type) && record->isStandard &&
      (record->templateName == "std::basic_string" || record->templateName == "std::function")) {
    return std::nullopt;
  }
  if (isConstructor(function)) {
    if (record == function.parent && !type.is(Kind::Pointer)) return std::nullopt;
    return isConstReference && !isMemory(type) ? Keeping::Model : Keeping::Origin;
  }
  if (wording::asks(function) || function.operatorSymbol == "=" ||
      (wording::removes(function) && function.name != "reset")) {
    return std::nullopt;
  }
  const bool isSetter = wording::sets(function) && function.parameters.size() == 1;
  if (isFunctionPointer(type)) return isSetter ? Keeping::Newest : Keeping::Guessed;
  if (isMemory(type)) return Keeping::Recent;
  if (type.is(Kind::Reference) && (isConstReference || !wording::stores(function)))
    return Keeping::Newest;
  if (wording::stores(function)) return wording::sets(function) ? Keeping::Set : Keeping::Guessed;
  return wording::processes(function) || record->isTriviallyCopyable ? Keeping::Recent
                                                                     : Keeping::Guessed;
}

std::string factFor(Keeping keeping, const std::string& keeper) {
  const std::string kept = "is kept alive by " + keeper;
  switch (keeping) {
    case Keeping::Replaced: return kept + ", until the next call";
    case Keeping::Newest: return kept + " while it is the newest, or is seen there";
    case Keeping::MayReplace:
    case Keeping::Recent: return kept + " while it is among the newest, or is seen there";
    case Keeping::Added:
    case Keeping::Kept: return kept + ", until that is seen to let go";
    default: return kept + ", until that is seen to let go or it is closed";
  }
}

void keep(Draft& draft, std::size_t index, Keeping keeping, Evidence evidence) {
  draft.contract.keepings[index] = keeping;
  draft.clauses.push_back(
      {draft.nameOf(index), factFor(keeping, draft.keeperName(draft.function.parameters[index])),
       evidence, evidence == Evidence::Guess ? draft.ruleFor("keeps", index) : ""});
}

}  // namespace

void planKeeping(Draft& draft, std::size_t index) {
  const Function& function = draft.function;
  const api::Parameter& parameter = function.parameters[index];
  const api::Type& type = parameter.type;
  types::Contract& contract = draft.contract;
  const bool isSetter = wording::sets(function) && function.parameters.size() == 1;
  const bool isProven = !parameter.isProvenTransient && parameter.storage != Storage::Unseen;
  if (isProven) {
    contract.stored.push_back(index);
    keep(draft, index, provenKeeping(draft, parameter),
         parameter.isDeclared ? Evidence::Attribute : Evidence::Proof);
    if (types::isBoundVariable(parameter)) {
      draft.clauses.push_back(
          {draft.nameOf(index), "takes no array, as C++ would write to a copy", Evidence::Proof});
    }
  } else if (draft.names(draft.rule.keeps, index)) {
    contract.stored.push_back(index);
    keep(draft, index,
         isSetter && recordBehind(type) == nullptr ? Keeping::MayReplace : Keeping::Kept,
         Evidence::Rule);
  } else if (parameter.isProvenTransient) {
    if (type.is(Kind::Pointer)) {
      draft.clauses.push_back({draft.nameOf(index), "is used only during the call",
                               parameter.isDeclared ? Evidence::Attribute : Evidence::Proof});
    }
  } else if (const auto guessed = guessedKeeping(draft, index)) {
    (isTakenAsStored(draft, type) ? contract.stored : contract.guessed).push_back(index);
    keep(draft, index, *guessed, Evidence::Guess);
  } else if (isTakenAsStored(draft, type) && !draft.isHandle(recordBehind(type)) &&
             !wording::asks(function) && !wording::removes(function)) {
    contract.stored.push_back(index);
    keep(draft, index, isConstructor(function) ? Keeping::Origin : Keeping::Recent,
         Evidence::Guess);
  } else if (mayBeJava(type) && !wording::removes(function)) {
    contract.storedIfJava.push_back(index);
    contract.keepings[index] = isSetter ? Keeping::Newest : Keeping::Guessed;
    draft.clauses.push_back({draft.nameOf(index),
                             "is kept alive until it is closed, if Java implements it",
                             Evidence::Guess, draft.ruleFor("transient", index)});
  }
}

void planCopying(Draft& draft, std::size_t index) {
  const Function& function = draft.function;
  const api::Parameter& parameter = function.parameters[index];
  const api::Type& type = parameter.type;
  const api::Record* record = recordBehind(type);
  const api::Record* keeper = draft.keeper();
  types::Contract& contract = draft.contract;
  if (!canHoldAddresses(record) || contract.handle == index) return;
  const bool isPassedWhole = !type.isIndirect() || type.is(Kind::RvalueReference);
  const bool isCopyable = record->isCopyConstructible || isPassedWhole || record == keeper;
  if (isConstructor(function) || function.operatorSymbol == "=") {
    if (canHoldAddresses(function.parent) && isCopyable) contract.copied.push_back(index);
    return;
  }
  if (draft.isHandle(record)) return;
  const bool isWritten = !isPassedWhole && !type.target().isConst;
  const bool mayGoToGlobal =
      parameter.isCopiedToGlobal || (function.kind != Function::Kind::Method && !function.hasBody &&
                                     record->isTriviallyCopyable && !record->isView);
  const bool mayCopy = !wording::asks(function) && !wording::removes(function);
  if (mayCopy && keeper != nullptr && isCopyable) {
    contract.copiedFrom[index] =
        record == keeper || wording::stores(function) ? Keeping::Guessed : Keeping::Recent;
  } else if (mayCopy && mayGoToGlobal) {
    contract.copiedFrom[index] = Keeping::Recent;
  }
  const bool hasSource =
      contract.handle || (function.kind == Function::Kind::Method &&
                          canHoldAddresses(function.parent) && !draft.isHandle(function.parent));
  if (isWritten && hasSource && !wording::stores(function))
    contract.copiedTo[index] = record == keeper && mayCopy ? Keeping::Guessed : Keeping::Recent;
  if (contract.copiedFrom.contains(index) && !contract.keepings.contains(index)) {
    draft.clauses.push_back({draft.nameOf(index), "may be copied, so what it points at is kept too",
                             Evidence::Observation});
  }
}

bool isSetterOfOneValue(const Draft& draft) {
  const Function& function = draft.function;
  const types::Contract& contract = draft.contract;
  if (isConstructor(function) || contract.stored.size() + contract.storedIfJava.size() != 1)
    return false;
  if (function.hasBody && !function.isVirtual) {
    return !contract.stored.empty() &&
           function.parameters[contract.stored.front()].storage == Storage::Replacing;
  }
  return function.kind == Function::Kind::Method && function.parameters.size() == 1 &&
         wording::sets(function);
}

}  // namespace sunda::plan

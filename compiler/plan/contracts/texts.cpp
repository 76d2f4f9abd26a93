// Decides which strings C++ may use after the call. For
//
//     void Flags::define(const char* name, std::string* value);
//
// `value` is a string on the heap, which the Flags and the BytePointer that was passed both keep.
// Any other string is a copy that ends with the call, which costs far less.

#include "plan/contracts/parts.hpp"
#include "plan/contracts/wording.hpp"
#include "types/common/text.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using types::Keeping;

bool isConstructor(const Function& function) {
  return function.kind == Function::Kind::Constructor;
}

/// A `const std::string&` is nearly always only read, so a guess is not enough.
bool isStoredByReference(const Draft& draft, std::size_t index) {
  const api::Parameter& parameter = draft.function.parameters[index];
  return parameter.storage != api::Parameter::Storage::Unseen || parameter.isOnlyStored ||
         draft.names(draft.rule.keeps, index) ||
         (isConstructor(draft.function) && draft.function.parent->hasReferenceMember);
}

/// Whether a function with no receiver makes an object that has room for an address.
bool makesKeeper(const Draft& draft) {
  const Function& function = draft.function;
  const api::Record* made = types::recordBehind(function.result);
  const bool isStatic =
      function.kind == Function::Kind::Free || function.kind == Function::Kind::StaticMethod;
  return isStatic && made != nullptr && !made->isStandard && !draft.isHandle(made) &&
         !function.result.isReference() &&
         (!made->isComplete || made->isAbstract || types::canHoldAddresses(made));
}

/// Guesses for a string that nothing else says is stored. Returns whether it may be.
bool guessStoring(Draft& draft, std::size_t index) {
  const Function& function = draft.function;
  if (wording::asks(function) || (wording::removes(function) && function.name != "reset") ||
      draft.isHandle(function.parent)) {
    return false;
  }
  if (draft.keeper() == nullptr && !makesKeeper(draft) && !wording::stores(function)) {
    // There is nothing to hang it on, so it lasts as long as Java's pointer.
    const api::Record* result = types::recordBehind(function.result);
    return !wording::processes(function) &&
           (!function.isConst || (result != nullptr && !result->isStandard));
  }
  draft.contract.guessed.push_back(index);
  draft.contract.keepings[index] = Keeping::Recent;
  draft.clauses.push_back({draft.nameOf(index),
                           "is kept alive by " + draft.keeperName(function.parameters[index]) +
                               " while it is among the newest, or is seen there",
                           api::Evidence::Guess, draft.ruleFor("keeps", index)});
  return true;
}

bool isShared(Draft& draft, std::size_t index) {
  const api::Parameter& parameter = draft.function.parameters[index];
  types::Contract& contract = draft.contract;
  if (parameter.isProvenTransient && !draft.names(draft.rule.keeps, index)) return false;
  if (parameter.type.isReference() && parameter.type.target().isConst)
    return isStoredByReference(draft, index);
  if (!contract.keepings.contains(index)) return guessStoring(draft, index);
  // Nothing closes a keeper's share, so "until it is closed" would be for ever.
  Keeping& keeping = contract.keepings[index];
  if (keeping == Keeping::Set || keeping == Keeping::Guessed) keeping = Keeping::Recent;
  return true;
}

}  // namespace

void planSharedText(Draft& draft, std::size_t index) {
  if (!types::refersToString(draft.function.parameters[index].type) || !isShared(draft, index))
    return;
  draft.contract.sharedTexts.push_back(index);
  draft.clauses.push_back({draft.nameOf(index),
                           "is shared with C++ from then on, so that each sees the other's changes",
                           api::Evidence::Observation});
}

}  // namespace sunda::plan

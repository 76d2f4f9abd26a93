// Decides who frees what a function gives, and what that may point at.

#include "plan/contracts/parts.hpp"
#include "plan/contracts/wording.hpp"

namespace sunda::plan {
namespace {

using api::Evidence;
using api::Origin;
using types::canHoldAddresses;
using types::Claim;
using types::recordBehind;
using Kind = api::Type::Kind;

constexpr std::string_view kOwnedRule = R"(returns = "owned")";

std::string freedWith(const std::string& deleter) {
  return deleter.empty() ? "" : ", with " + llvm::StringRef(deleter).ltrim(':').str();
}

/// Other families decide who frees a standard class, or one whose references are counted.
bool canBeClaimed(const Draft& draft, const api::Record* record) {
  if (record == nullptr || record->isStandard || record->sharesFromThis) return false;
  const types::Traits& traits = draft.declarations.traits(*record);
  return !traits.family && traits.intrusivePointer == nullptr && traits.crossesAs == nullptr;
}

Claim claimFor(Draft& draft, const std::string& subject, const api::Type& pointer, Origin origin) {
  const api::Function& function = draft.function;
  const api::Record* record = recordBehind(pointer);
  if (!canBeClaimed(draft, record) || (origin == Origin::Existing && draft.isSeen())) return {};
  const bool isMade = origin == Origin::New || origin == Origin::Malloced;
  const std::optional<std::string> deleter = draft.deleters.of(*record, origin);
  const std::optional<bool> isGiven = wording::givesResultToCaller(function);
  if (deleter && isMade && function.isOriginDeclared) {
    draft.clauses.push_back(
        {subject, "is Java's to free" + freedWith(*deleter), Evidence::Attribute});
    return {Claim::Kind::Declared, *deleter};
  }
  if (deleter && isMade && draft.isSeen() && draft.deleters.isProven(*record) && isGiven != false) {
    draft.clauses.push_back({subject, "is Java's to free" + freedWith(*deleter), Evidence::Proof});
    return {Claim::Kind::Proven, *deleter};
  }
  const bool isNamed = isMade || (wording::makes(function) && !pointer.target().isConst);
  if (deleter && isGiven.value_or(isNamed)) {
    draft.clauses.push_back(
        {subject, "is freed by close() alone" + freedWith(*deleter), Evidence::Guess,
         deleter->empty() ? std::string(kOwnedRule)
                          : "free = \"" + llvm::StringRef(*deleter).ltrim(':').str() + "\""});
    return {Claim::Kind::Closable, *deleter};
  }
  if (isGiven == false || origin == Origin::Existing) return {};
  draft.clauses.push_back(
      {subject, "is a view, which Java never frees", Evidence::Guess, std::string(kOwnedRule)});
  return {Claim::Kind::Unclaimed};
}

/// A reader outlives the builder that made it, but a cursor does not outlive its database.
Claim::Tie tieOf(const api::Function& function) {
  if (function.kind != api::Function::Kind::Method) return Claim::Tie::Ends;
  if (wording::copies(function) && function.isConst) return Claim::Tie::None;
  const bool isOnlyRead = function.isConst && function.parent->isCopyConstructible;
  return isOnlyRead || wording::isSettings(*function.parent) ? Claim::Tie::Waits : Claim::Tie::Ends;
}

void planRawPointers(Draft& draft) {
  const api::Function& function = draft.function;
  const bool returnsPointer = function.result.is(Kind::Pointer);
  const auto claimOf = [&](const std::string& subject, const api::Type& pointer, Origin origin) {
    if (!draft.rule.freedBy) return claimFor(draft, subject, pointer, origin);
    draft.clauses.push_back(
        {subject, "is Java's to free" + freedWith(*draft.rule.freedBy), Evidence::Rule});
    return Claim{Claim::Kind::Declared, *draft.rule.freedBy};
  };
  if (returnsPointer) draft.contract.claim = claimOf("result", function.result, function.origin);
  draft.contract.claim.tie = tieOf(function);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const api::Type& type = function.parameters[i].type;
    const bool isOutput = type.isIndirect() && type.target().is(Kind::Pointer) &&
                          !type.target().isConst && recordBehind(type.target()) != nullptr;
    // Most such parameters are arrays that the function only reads.
    const bool mayBeMade = function.parameters[i].output != Origin::Unknown ||
                           wording::makes(function) || draft.rule.freedBy;
    if (!isOutput || !mayBeMade || (returnsPointer && draft.rule.freedBy)) continue;
    const Claim claim = claimOf(draft.nameOf(i), type.target(), function.parameters[i].output);
    if (claim.kind >= Claim::Kind::Closable) draft.contract.outputs[i] = claim;
  }
}

/// `char* doc_print(const Doc*)` could not give a writable part of its document.
bool isNewMemory(const api::Function& function) {
  const auto isReadOnly = [](const api::Parameter& parameter) {
    return !parameter.type.isIndirect() ||
           (recordBehind(parameter.type) != nullptr && parameter.type.target().isConst);
  };
  return !function.hasBody && !function.result.target().isConst && !wording::asks(function) &&
         std::ranges::all_of(function.parameters, isReadOnly);
}

/// `Store* store_open(const Options*)` gives no part of the options.
bool isApartFromArguments(const api::Function& function) {
  if (!function.result.is(Kind::Pointer)) return false;
  if (recordBehind(function.result) == nullptr) return isNewMemory(function);
  const auto couldNotHaveIt = [&](const api::Parameter& parameter) {
    const api::Record* record = recordBehind(parameter.type);
    return record == nullptr ||
           (record->isComplete && record->isTriviallyCopyable && !canHoldAddresses(record));
  };
  return wording::makes(function) || wording::handsOut(function) ||
         std::ranges::all_of(function.parameters, couldNotHaveIt);
}

/// An object that cannot be copied stands for a resource, which may belong to what made it.
bool mayHideSources(const Draft& draft, const api::Record& made) {
  // The task behind a future may still be using them.
  if (made.templateName == "std::future" || made.templateName == "std::shared_future") return true;
  if (made.templateName != "std::unique_ptr") {
    return !made.isStandard && !made.isCopyConstructible &&
           (made.hasUnknownMember || made.hasPointerMember);
  }
  const api::Type& element = made.templateArguments.front();
  return element.is(Kind::Record) && !draft.isHandle(element.record) &&
         (element.record->isPolymorphic || canHoldAddresses(element.record));
}

void describeRule(Draft& draft) {
  const auto fact = [&]() -> std::string {
    switch (*draft.rule.returns) {
      case config::Returns::Owned: return "is Java's to free";
      case config::Returns::Borrowed: return "points into what it was made from";
      case config::Returns::Independent: return "outlives what it came from";
      case config::Returns::Copy: return "is a copy";
      case config::Returns::Keeping: return "keeps alive what it was made from";
    }
    return "";
  };
  draft.clauses.push_back({"result", fact(), Evidence::Rule});
}

}  // namespace

void planResult(Draft& draft) {
  const api::Function& function = draft.function;
  types::Contract& contract = draft.contract;
  if (draft.rule.returns && !draft.rule.freedBy) return describeRule(draft);
  planRawPointers(draft);
  const api::Record* made = recordBehind(function.result);
  const bool isOwned =
      function.result.is(Kind::Record) || contract.claim.kind >= Claim::Kind::Proven;
  contract.isResultApart = isApartFromArguments(function);
  contract.doesResultUseReceiver = contract.claim.kind == Claim::Kind::Proven &&
                                   function.kind == api::Function::Kind::Method &&
                                   !function.isReceiverTransient;
  if (made == nullptr || !isOwned || draft.isHandle(made) ||
      draft.declarations.traits(*made).borrows == false) {
    return;
  }
  contract.isResultLookedInto = !made->holdings.members.empty() || made->isPolymorphic;
  contract.mayResultUseSources = function.result.is(Kind::Record) && !wording::handsOut(function) &&
                                 mayHideSources(draft, *made);
}

}  // namespace sunda::plan

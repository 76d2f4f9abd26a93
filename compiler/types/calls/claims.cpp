#include "types/calls/claims.hpp"

#include "binding/java/steps.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/pointer_variable.hpp"

namespace sunda::types {
namespace {

namespace step = java::step;
using java::Expr;
using java::kLibrary;
using java::kValue;
using java::Step;
using Kind = Claim::Kind;

constexpr java::RuntimeClass kFactories{"Factories"};
constexpr Step kProven{kFactories, "proven"};
constexpr Step kUnclaimed{kFactories, "unclaimed"};
/// These two take (view, word, library, slot).
constexpr Step kClosable{kFactories, "closable"};
constexpr Step kOwnedMemory{kFactories, "ownedMemory"};
/// The same with the source last, which the result outlives.
constexpr Step kClosableCopy{kFactories, "closableCopy"};
constexpr Step kClosableHolding{kFactories, "closableHolding"};
/// (result, source): a close of the source waits for the result.
constexpr Step kHolding{kFactories, "holding"};
constexpr Step kFree{kFactories, "free"};
constexpr Step kMaking{java::kScratch, "making"};
constexpr Step kOwning{java::kScratch, "owning"};

/// The slot that says how to free what `pointer` points at.
binding::Slot slotFor(const api::Type& pointer, const Claim& claim, const binding::Class& owner,
                      const Context& context) {
  const api::Record* record = recordBehind(pointer);
  if (claim.deleter.empty()) return ownership(*record, context);
  const cpp::Code argument =
      cpp::code("sunda::to<std::remove_cv_t<{}>*>({})", pointer.target().cpp, cpp::word(0));
  const cpp::Code call = cpp::code("static_cast<void>(({})({}))", claim.deleter, argument);
  const cpp::Thunk deleter({.group = record != nullptr ? groupOf(owner.type) : claim.deleter,
                            .words = 1,
                            .bodies = {{.effects = {call}, .result = "0"}}});
  return ownershipSlot(deleter, record != nullptr ? record->type.size : 0);
}

bool isWrapper(const ResultMapping& mapping) { return !mapping.isCopy || mapping.finish; }

}  // namespace

bool ownsResult(const Contract& contract) { return contract.claim.kind >= Kind::Proven; }

void claimResult(Result& view, const binding::Class& owner, const Callable& callable,
                 const Context& context) {
  const Claim& claim = callable.contract.claim;
  const binding::Slot slot = slotFor(callable.result, claim, owner, context);
  const bool usesReceiver = view.isObjectView && callable.contract.doesResultUseReceiver;
  for (ResultMapping& mapping : view.mappings) {
    if (view.isObjectView) {
      mapping.value = step::own(mapping.value, kValue, slot);
    } else if (isWrapper(mapping)) {
      mapping.value = kOwnedMemory(mapping.value, kValue, kLibrary, slot);
    }
    if (claim.kind == Kind::Proven) mapping.value = kProven(mapping.value);
    if (usesReceiver && claim.tie == Claim::Tie::Waits)
      mapping.value = kHolding(mapping.value, java::kThis);
  }
  if (view.isObjectView) {
    view.dependence = usesReceiver && claim.tie != Claim::Tie::Waits
                          ? Dependence::Borrower
                          : dependenceOf(*recordBehind(callable.result), context);
    if (view.dependence == Dependence::None) view.dependence = Dependence::Keeper;
  }
  view.isObjectView = false;
  view.scalar.reset();
}

Expr closableResult(const Call& call, const Overload& overload, const Expr& value,
                    const Expr& word) {
  const Claim& claim = call.callable.contract.claim;
  if (!call.result.isObjectView || overload.result.isCopy) return value;
  if (claim.kind == Kind::Unclaimed) return kUnclaimed(value);
  if (claim.kind != Kind::Closable) return value;
  const binding::Slot slot = slotFor(call.callable.result, claim, call.owner, call.context);
  if (claim.tie == Claim::Tie::Ends) return kClosable(value, word, kLibrary, slot);
  return (claim.tie == Claim::Tie::Waits ? kClosableHolding : kClosableCopy)(value, word, kLibrary,
                                                                             slot, java::kThis);
}

java::Block freeingCopiedResult(const Call& call, const Overload& overload, const Expr& word) {
  const Contract& contract = call.callable.contract;
  if (!ownsResult(contract) || isWrapper(overload.result)) return {};
  return {kFree(word, kLibrary,
                slotFor(call.callable.result, contract.claim, call.owner, call.context))};
}

void claimOutput(Argument& argument, const api::Type& type, const Claim& claim,
                 const binding::Class& owner, const Context& context) {
  const api::Record* record = recordBehind(type.target());
  if (!context.hasClass(record) || argument.mappings.size() != 1 ||
      argument.mappings.front().type != context.classOf(*record)) {
    return;
  }
  const binding::Slot slot = slotFor(type.target(), claim, owner, context);
  argument.givesObject = claim.kind >= Kind::Proven;
  argument.mappings.front().word =
      claim.kind == Kind::Declared
          ? kOwning(kValue, kLibrary, slot, java::kName)
          : variableOrNull(kMaking(kValue, objectWord(*record, /*mayBeNull=*/true, context),
                                   kLibrary, slot, java::boolean(claim.kind == Kind::Proven)),
                           type.isReference());
}

}  // namespace sunda::types

#include "types/calls/keep_alive.hpp"

#include <algorithm>

#include "binding/java/steps.hpp"
#include "types/common/object.hpp"

namespace sunda::types {
namespace {

namespace step = java::step;
using java::Expr;
using java::Step;
using Kind = api::Type::Kind;

/// (handle, its word, result's word, copier, ownership): a copy of a handle, which keeps what the
/// result points into even if the handle is given another value.
constexpr Step kPin{java::kLibrary, "pin"};
/// (result, source): the result keeps the source if it is seen to point at it.
constexpr Step kLook{java::RuntimeClass{"Copies"}, "look"};

Expr takeFirst(std::vector<Expr>& items) {
  Expr first = items.front();
  items.erase(items.begin());
  return first;
}

}  // namespace

KeepAlive::KeepAlive(const Call& call, const Overload& overload)
    : call_(call), callable_(call.callable), overload_(overload) {
  for (std::size_t i = 0; i < count(); ++i) {
    const bool hasTemporary = call.arguments[i].makesTemporary || mapping(i).isCopied;
    resultNeedsTemporaries_ |= hasTemporary && call.isSource(i) && !overload.result.isCopy;
    outputNeedsTemporaries_ |=
        pointsIntoMemory(i) && std::ranges::any_of(overload.arguments, &ArgumentMapping::isCopied);
  }
}

bool KeepAlive::needsLastingScratch() const {
  return call_.keepsTemporaries || resultNeedsTemporaries_ || outputNeedsTemporaries_;
}

bool KeepAlive::pinsReceiver() const {
  const Dependence dependence = call_.result.dependence;
  return call_.hasReceiver() && call_.owner.record != nullptr && !overload_.result.isCopy &&
         (dependence == Dependence::View || dependence == Dependence::Borrower) &&
         call_.context.traits(*call_.owner.record).isHandle;
}

Expr KeepAlive::receiverAsSource(const Expr& word) const {
  if (!pinsReceiver()) return java::kThis;
  const api::Record& record = *call_.owner.record;
  const cpp::Thunk copy(groupOf(call_.owner.type), 1,
                        cpp::code("sunda::from(sunda::copyOf(sunda::to<const {}*>({})))",
                                  record.type.cpp, cpp::word(0)));
  return kPin(java::kThis, java::variable(kSelfLocal), word, binding::Slot(copy),
              ownership(record, call_.context));
}

/// `lifetimebound` makes a source certain. Where none has it, the receiver is; and with no
/// receiver, the only argument that could be, or for a view the first.
KeepAlive::Sources KeepAlive::sourcesOf(const Expr& word) const {
  Sources sources;
  auto& [certain, possible] = sources;
  for (std::size_t i = 0; i < count(); ++i) {
    if (!call_.isSource(i) || !mapping(i).isObject || call_.arguments[i].makesTemporary) continue;
    (callable_.parameters[i].isLifetimeBound ? certain : possible).push_back(argument(i));
  }
  const bool isView = call_.result.dependence == Dependence::View;
  if (call_.hasReceiver()) {
    std::vector<Expr>& list =
        certain.empty() || callable_.contract.isResultBound ? certain : possible;
    list.insert(list.begin(), receiverAsSource(word));
  } else if (certain.empty() && !callable_.contract.isResultApart &&
             (possible.size() == 1 || (isView && !possible.empty()))) {
    certain.push_back(takeFirst(possible));
  }
  return sources;
}

Expr KeepAlive::result(const Expr& word) const {
  const Dependence dependence =
      overload_.result.isCopy ? Dependence::None : call_.result.dependence;
  const bool isView = dependence == Dependence::View;
  auto [certain, possible] = dependence == Dependence::None ? Sources{} : sourcesOf(word);
  const Expr viewed = isView && !certain.empty() ? takeFirst(certain) : java::kNull;

  Expr value = overload_.result.value.with({{java::kValue, word}, {java::kSource, viewed}});
  for (const Expr& source : certain)
    value = (dependence == Dependence::Keeper ? step::keep : step::borrow)(value, source);
  for (const Expr& source : possible)
    value = (isView ? step::viewOrKeep : step::keep)(value, source);
  for (std::size_t i = 0; dependence != Dependence::None && !isView && i < count(); ++i) {
    // What an argument that was passed by value points into, the result may too.
    const api::Type& type = callable_.parameters[i].type;
    const bool depends =
        type.is(Kind::Record) && dependenceOf(*type.record, call_.context) != Dependence::None;
    if (depends && mapping(i).isObject && !call_.isSource(i))
      value = step::inherit(value, argument(i));
  }
  value = lookedInto(value);
  return resultNeedsTemporaries_ ? step::keep(value, step::releaseScratch()) : value;
}

Expr KeepAlive::lookedInto(Expr value) const {
  if (!callable_.contract.isResultLookedInto || overload_.result.isCopy ||
      call_.result.dependence == Dependence::Borrower) {
    return value;
  }
  if (call_.hasReceiver()) value = kLook(value, java::kThis);
  for (std::size_t i = 0; i < count(); ++i) {
    const api::Parameter& parameter = callable_.parameters[i];
    const bool isLent = call_.arguments[i].lends != Argument::Lends::Nothing;
    const api::Record* record = recordBehind(parameter.type);
    const bool isHandle = record != nullptr && call_.context.traits(*record).isHandle;
    if (mapping(i).isObject && !call_.arguments[i].makesTemporary && !isHandle &&
        ((isLent && !parameter.isProvenTransient) || canHoldAddresses(record))) {
      value = kLook(value, argument(i));
    }
  }
  return value;
}

java::Block KeepAlive::afterCall() const {
  java::Block block;
  for (std::size_t i = 0; i < count(); ++i) {
    if (!mapping(i).isObject) continue;
    const Argument& conversion = call_.arguments[i];
    if (conversion.givesObject && mapping(i).word.usesScratch())
      keepForOutParameter(block, i, Argument::Lends::Object);
    if (pointsIntoMemory(i)) keepForOutParameter(block, i, Argument::Lends::Memory);
  }
  return block;
}

/// Whether C++ may point this out-parameter into a string or array of the same call, as `strtol`
/// does.
bool KeepAlive::pointsIntoMemory(std::size_t i) const {
  const api::Type& type = callable_.parameters[i].type;
  const bool isOut = type.isIndirect() && type.target().is(Kind::Pointer) &&
                     recordBehind(type.target()) == nullptr && mapping(i).isObject &&
                     mapping(i).word.usesScratch();
  return isOut &&
         std::ranges::count(call_.arguments, Argument::Lends::Memory, &Argument::lends) > 0;
}

/// What comes back through a parameter may point at the others.
void KeepAlive::keepForOutParameter(java::Block& block, std::size_t out,
                                    Argument::Lends lent) const {
  const auto keep = [&](const Expr& source) {
    block.emplace_back(step::keep(argument(out), source));
  };
  block.emplace_back(step::writeBack());
  if (call_.hasReceiver()) keep(java::kThis);
  for (std::size_t i = 0; i < count(); ++i) {
    if (call_.arguments[i].lends == lent && mapping(i).isObject) keep(argument(i));
  }
  if (lent == Argument::Lends::Memory && outputNeedsTemporaries_) keep(step::releaseScratch());
}

}  // namespace sunda::types

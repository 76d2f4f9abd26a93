#include "types/calls/keep_alive.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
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
/// (library, keeper, kept). A null keeper is the library itself.
constexpr Step kStore{step::kLifetimes, "store"};
/// (library, keeper, place, kept): also lets go of what that place had.
constexpr Step kReplace{step::kLifetimes, "replace"};
constexpr Step kPlace{step::kLifetimes, "place"};
constexpr Step kInheritKept{step::kLifetimes, "inheritKept"};
constexpr Step kIfJava{step::kPeers, "ifJava"};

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
    if (hasTemporary && call.isStored(i)) storedTemporary_ = i;
    outputNeedsTemporaries_ |=
        pointsIntoMemory(i) && std::ranges::any_of(overload.arguments, &ArgumentMapping::isCopied);
  }
}

bool KeepAlive::needsLastingScratch() const {
  return call_.keepsTemporaries || resultNeedsTemporaries_ || outputNeedsTemporaries_ ||
         storedTemporary_;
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
  } else if (certain.empty() && (possible.size() == 1 || (isView && !possible.empty()))) {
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
  return resultNeedsTemporaries_ ? step::keep(value, step::releaseScratch()) : value;
}

/// The other argument in whose object C++ stores this one.
std::optional<std::size_t> KeepAlive::holderOf(std::size_t i) const {
  const std::optional<std::size_t> holder = callable_.parameters[i].holder;
  return holder && *holder < count() && mapping(*holder).isObject ? holder : std::nullopt;
}

/// With no receiver, it is the new object that has the address, if there is one.
bool KeepAlive::isKeptByResult(std::size_t i) const {
  if (callable_.parameters[i].isHeldGlobally || holderOf(i)) return false;
  return isStatic() && call_.isStored(i) && !overload_.result.isCopy && !overload_.result.finish &&
         callable_.result.is(Kind::Record);
}

/// What keeps the argument alive once C++ has stored its address.
Expr KeepAlive::keeperOf(std::size_t i) const {
  if (callable_.parameters[i].isHeldGlobally) return java::kNull;
  if (const auto holder = holderOf(i)) return argument(*holder);
  return isKeptByResult(i) ? java::variable(kResultLocal) : receiverOrNull();
}

Expr KeepAlive::store(std::size_t i, const Expr& kept) const {
  if (!callable_.contract.replacesStored) return kStore(java::kLibrary, keeperOf(i), kept);
  // The place that is overwritten is known by this setter, and in an array by the indices too.
  const std::uint64_t setter = binding::hashOf(fmt::format("{} {} {}", groupOf(call_.owner.type),
                                                           callable_.expressions.front().hash(),
                                                           callable_.parameters[i].type.cpp));
  Expr place(java::node::Integer{static_cast<std::int64_t>(setter), java::Primitive::Long,
                                 /*isHash=*/true},
             {});
  for (std::size_t index = 0; index < callable_.contract.placeIndices; ++index)
    place = kPlace(place, argument(index));
  return kReplace(java::kLibrary, keeperOf(i), place, kept);
}

void KeepAlive::addStores(java::Block& block, bool isBeforeCall) const {
  for (std::size_t i = 0; i < count(); ++i) {
    // A call may store an address and then throw, so the keeper is told first if it can be.
    const bool isToldFirst =
        !call_.isConstructor() && !callable_.contract.replacesStored && !isKeptByResult(i);
    if (!mapping(i).isObject || call_.arguments[i].makesTemporary || isToldFirst != isBeforeCall)
      continue;
    if (call_.isStored(i) && call_.arguments[i].lends != Argument::Lends::Nothing) {
      block.emplace_back(store(i, argument(i)));
    } else if (std::ranges::count(callable_.contract.storedIfJava, i) > 0) {
      block.emplace_back(store(i, kIfJava(argument(i))));
    }
  }
}

java::Block KeepAlive::beforeCall() const {
  java::Block block;
  addStores(block, /*isBeforeCall=*/true);
  return block;
}

java::Block KeepAlive::afterCall() const {
  java::Block block;
  if (storedTemporary_) block.emplace_back(store(*storedTemporary_, step::releaseScratch()));
  addStores(block, /*isBeforeCall=*/false);
  for (std::size_t i = 0; i < count(); ++i) {
    if (!mapping(i).isObject) continue;
    const Argument& conversion = call_.arguments[i];
    if (conversion.takesObject) {
      block.emplace_back(step::adopt(java::kLibrary, receiverOrNull(), argument(i)));
    } else if (std::ranges::count(callable_.contract.copied, i) > 0 && !isStatic() &&
               !conversion.makesTemporary) {
      block.emplace_back(kInheritKept(java::kThis, argument(i)));
    }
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

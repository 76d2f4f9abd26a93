#include "plan/call_links.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/planner.hpp"
#include "types/family.hpp"
#include "types/object.hpp"

namespace sunda::plan {

using binding::fill;
using types::Argument;
using Link = types::Result::Link;

CallLinks::CallLinks(const Call& call, const Variant& variant, types::Context& context)
    : call_(call), callable_(call.callable), variant_(variant), context_(context) {
  for (std::size_t i = 0; i < count(); ++i) {
    const bool hasTemporary = call.arguments[i].makesTemporary || form(i).isCopied;
    resultNeedsTemporaries_ |= hasTemporary && call.isSource(i) && !variant.result.isCopy;
    if (hasTemporary && call.isStored(i)) storedTemporary_ = i;
    outputNeedsTemporaries_ |=
        pointsIntoMemory(i) && std::ranges::any_of(variant.arguments, &types::ArgumentForm::isCopied);
  }
}

bool CallLinks::isLasting() const {
  return call_.keepsTemporaries || resultNeedsTemporaries_ || outputNeedsTemporaries_ || storedTemporary_;
}

bool CallLinks::pinsReceiver() const {
  return call_.hasReceiver() && call_.owner.record != nullptr && !variant_.result.isCopy &&
         (call_.result.link == Link::View || call_.result.link == Link::Borrower) &&
         context_.traits(*call_.owner.record).isHandle;
}

std::string CallLinks::receiver() const { return callable_.kind == binding::Method::Kind::Static ? "null" : "this"; }

std::string CallLinks::receiverAsSource(const std::string& word) const {
  if (!pinsReceiver()) return "this";
  const api::Record& record = *call_.owner.record;
  const auto copy = context_.thunk(
      call_.owner.path(), 1,
      {fmt::format("return sunda::from(sunda::copyOf(sunda::to<const {}*>(a0)));", record.type.cpp)}, {});
  return fmt::format("LIB$.pin(this, self$, {}, {}, {})", word, binding::indexOf(context_.slot({copy})),
                     binding::indexOf(types::ownership(record, context_)));
}

std::string CallLinks::result(const std::string& word) const {
  const Link link = variant_.result.isCopy ? Link::None : call_.result.link;
  std::vector<std::string> sure;
  std::vector<std::string> possible;
  for (std::size_t i = 0; link != Link::None && i < count(); ++i) {
    if (!call_.isSource(i) || !form(i).isObject || call_.arguments[i].makesTemporary) continue;
    (callable_.parameters[i].isLifetimeBound ? sure : possible).push_back(call_.names[i]);
  }
  if (link != Link::None && call_.hasReceiver()) {
    std::vector<std::string>& sources = sure.empty() || callable_.lifetimes.isResultBound ? sure : possible;
    sources.insert(sources.begin(), receiverAsSource(word));
  } else if (sure.empty() && (possible.size() == 1 || (link == Link::View && !possible.empty()))) {
    sure.push_back(possible.front());
    possible.erase(possible.begin());
  }

  std::string source = "null";
  if (link == Link::View && !sure.empty()) {
    source = sure.front();
    sure.erase(sure.begin());
  }
  std::string value = fill(variant_.result.value, {{"0", word}, {"source", source}});
  const auto wrap = [&](const char* method, const std::string& other) {
    value = fmt::format("`Lifetimes`.{}({}, {})", method, value, other);
  };
  for (const std::string& other : sure) wrap(link == Link::Keeper ? "keep" : "borrow", other);
  for (const std::string& other : possible) wrap(link == Link::View ? "viewOrKeep" : "keep", other);
  for (std::size_t i = 0; (link == Link::Borrower || link == Link::Keeper) && i < count(); ++i) {
    // What a by-value borrower points into, the result may too.
    const api::Type& type = callable_.parameters[i].type;
    const bool borrows = type.is(api::Type::Kind::Record) && types::linkOf(*type.record, context_) != Link::None;
    if (borrows && form(i).isObject && !call_.isSource(i)) wrap("inherit", call_.names[i]);
  }
  if (resultNeedsTemporaries_) wrap("keep", "scratch$.release()");
  return value;
}

/// What keeps the argument alive once C++ has stored its address.
std::string CallLinks::keeperOf(std::size_t i) const {
  const api::Parameter& parameter = callable_.parameters[i];
  if (parameter.isHeldGlobally) return "null";
  if (parameter.holder && *parameter.holder < count() && form(*parameter.holder).isObject)
    return call_.names[*parameter.holder];
  // With no receiver, it is the new object that has the address, if there is one.
  const bool makesKeeper = receiver() == "null" && call_.isStored(i) && !variant_.result.isCopy &&
                           variant_.result.finish.empty() && callable_.result.is(api::Type::Kind::Record);
  return makesKeeper ? "result$" : receiver();
}

/// A call may store an address and then throw, so the keeper is told first if it can be.
bool CallLinks::storesFirst(std::size_t i) const {
  return !call_.isConstructor() && !callable_.lifetimes.replacesStored && keeperOf(i) != "result$";
}

std::string CallLinks::store(std::size_t i, const std::string& kept) const {
  if (!callable_.lifetimes.replacesStored) return fmt::format("`Lifetimes`.store(LIB$, {}, {});", keeperOf(i), kept);
  // The place that is overwritten: this setter, and for an array the element.
  std::string place =
      "0x" + digestOf(call_.owner.path() + callable_.expressions.front() + callable_.parameters[i].type.cpp) + "L";
  for (std::size_t index = 0; index < callable_.lifetimes.placeIndices; ++index) {
    place = fmt::format("`Lifetimes`.place({}, {})", place, call_.names[index]);
  }
  return fmt::format("`Lifetimes`.replace(LIB$, {}, {}, {});", keeperOf(i), place, kept);
}

void CallLinks::addArgumentStores(Lines& lines, bool isBeforeCall) const {
  for (std::size_t i = 0; i < count(); ++i) {
    if (!form(i).isObject || call_.arguments[i].makesTemporary || storesFirst(i) != isBeforeCall) continue;
    if (call_.isStored(i) && call_.arguments[i].lends != Argument::Lends::Nothing) {
      lines.push_back(store(i, call_.names[i]));
    } else if (std::ranges::count(callable_.lifetimes.storedIfJava, i) > 0) {
      lines.push_back(store(i, "`Peers`.ifJava(" + call_.names[i] + ")"));
    }
  }
}

std::vector<std::string> CallLinks::beforeCall() const {
  Lines lines;
  addArgumentStores(lines, /*isBeforeCall=*/true);
  return lines;
}

std::vector<std::string> CallLinks::afterCall() const {
  Lines lines;
  if (storedTemporary_) lines.push_back(store(*storedTemporary_, "scratch$.release()"));
  addArgumentStores(lines, /*isBeforeCall=*/false);
  for (std::size_t i = 0; i < count(); ++i) {
    if (!form(i).isObject) continue;
    const std::string& name = call_.names[i];
    if (call_.arguments[i].takesObject) {
      lines.push_back(fmt::format("`Lifetimes`.adopt(LIB$, {}, {});", receiver(), name));
    } else if (std::ranges::count(callable_.lifetimes.copied, i) > 0 && receiver() == "this" &&
               !call_.arguments[i].makesTemporary) {
      lines.push_back(fmt::format("`Lifetimes`.inheritKept(this, {});", name));
    }
    if (call_.arguments[i].givesObject && form(i).usesScratch) linkOutParameter(lines, name, Argument::Lends::Object);
    if (pointsIntoMemory(i)) linkOutParameter(lines, name, Argument::Lends::Memory);
  }
  return lines;
}

/// Whether C++ may point this out-parameter into a string or array of the same call, as `strtol` does.
bool CallLinks::pointsIntoMemory(std::size_t i) const {
  const api::Type& type = callable_.parameters[i].type;
  const bool isOut = type.isIndirect() && type.target().is(api::Type::Kind::Pointer) &&
                     types::recordBehind(type.target()) == nullptr && form(i).isObject && form(i).usesScratch;
  return isOut && std::ranges::count(call_.arguments, Argument::Lends::Memory, &Argument::lends) > 0;
}

/// What comes back through a parameter may point at the others.
void CallLinks::linkOutParameter(Lines& lines, const std::string& name, Argument::Lends lent) const {
  const auto keep = [&](const std::string& source) {
    lines.push_back(fmt::format("`Lifetimes`.keep({}, {});", name, source));
  };
  lines.emplace_back("scratch$.writeBack();");
  if (call_.hasReceiver()) keep("this");
  for (std::size_t i = 0; i < count(); ++i) {
    if (call_.arguments[i].lends == lent && form(i).isObject) keep(call_.names[i]);
  }
  if (lent == Argument::Lends::Memory && outputNeedsTemporaries_) keep("scratch$.release()");
}

}  // namespace sunda::plan

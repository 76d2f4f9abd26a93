#include "plan/calls.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/java_names.hpp"
#include "plan/passes.hpp"
#include "types/family.hpp"
#include "types/primitive.hpp"
#include "types/string.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using binding::Rank;
using types::Argument;
using types::Callable;
using Kind = api::Type::Kind;

/// A Java method has 255 slots for its parameters, and a long takes two.
constexpr std::size_t kMostParameters = 126;

bool contains(const std::vector<std::size_t>& indices, std::size_t index) {
  return std::ranges::find(indices, index) != indices.end();
}

/// JavaCPP has a function with all its default arguments, and with none.
bool isBetweenArities(const Call& call) {
  const std::size_t count = call.arguments.size();
  return count > 0 && count < call.callable.parameters.size() && call.callable.parameters[count - 1].hasDefault;
}

Rank rankOf(const Call& call, const Variant& variant) {
  Rank rank = call.callable.method.rank;
  if (call.arguments.size() < call.callable.parameters.size()) rank = std::max(rank, Rank::Shortened);
  if (isBetweenArities(call) || variant.isAddition) rank = Rank::Addition;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (call.callable.parameters[i].type.is(Kind::RvalueReference)) rank = std::max(rank, Rank::Moving);
    if (variant.arguments[i].isAlternative) rank = std::max(rank, Rank::Alternative);
    if (variant.arguments[i].isAddition) rank = Rank::Addition;
  }
  return rank;
}

/// A null string is left out of it: that would cost every `f(String, Enum)`, which is far more used.
bool isNullable(const Call& call, std::size_t index, types::Context& context) {
  const api::Type& type = call.callable.parameters[index].type;
  return (call.hasNullDefault(index) || type.is(Kind::Pointer)) && !types::textUnitOf(type, context);
}

Method methodOf(const Call& call, const Variant& variant, types::Context& context) {
  const Callable& callable = call.callable;
  Method method = callable.method;
  method.kind = callable.kind;
  method.name = callable.name;
  method.result = callable.returnsThis ? call.owner.marker() : variant.result.type;
  if (!call.isConstructor()) method.annotations += call.result.annotations;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const types::ArgumentForm& form = variant.arguments[i];
    method.parameters.push_back({.annotations = call.arguments[i].annotations,
                                 .type = form.type,
                                 .name = call.names[i],
                                 .isVarargs = form.isVarargs && i + 1 == call.arguments.size(),
                                 .isValue = !callable.parameters[i].type.is(Kind::Pointer) &&
                                            types::isPassedAsValue(callable.parameters[i].type),
                                 .isNullable = isNullable(call, i, context)});
  }
  method.body = bodyOf(call, variant, context);
  method.criticalBody = criticalBodyOf(call, variant, context);
  method.rank = rankOf(call, variant);
  method.isExtra = variant.isAddition || (method.rank == Rank::Addition && callable.method.rank != Rank::Addition);
  if (!variant.isOverridable) method.virtualFamily.reset();
  return method;
}

/// The conversions of as many leading parameters as have one. If that is not all, the subject says why.
std::vector<Argument> argumentsOf(const Callable& callable, Planner& planner) {
  std::vector<Argument> arguments;
  try {
    for (const api::Parameter& parameter : callable.parameters) {
      const std::size_t i = arguments.size();
      if (i == kMostParameters)
        throw types::Unsupported("more parameters than a Java method can have. Group them in a struct.");
      const bool isGiven = i < callable.argumentConversions.size() && callable.argumentConversions[i];
      // A setter's callback class is named after its field.
      const types::Use use{
          .name = callable.lifetimes.replacesStored && parameter.name == "value" ? callable.name : parameter.name,
          .returns = callable.lifetimes.returns,
          .isTaken = contains(callable.lifetimes.taken, i),
          // Any other method may be called without end, and mostly only writes to what it is given.
          .isKept = contains(callable.lifetimes.stored, i) &&
                    (callable.kind == Method::Kind::Constructor || callable.lifetimes.replacesStored)};
      arguments.push_back(isGiven ? callable.argumentConversions[i].value()
                                  : types::argumentFor(parameter.type, use, planner));
    }
  } catch (const types::Unsupported& unsupported) {
    planner.leaveOut(callable.method.subject, fmt::format("It uses {}", unsupported.what()));
  }
  return arguments;
}

std::vector<std::string> namesOf(const Callable& callable) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const api::Parameter& parameter : callable.parameters) {
    names.push_back(
        claimName(parameter.name.empty() ? fmt::format("arg{}", names.size()) : parameterName(parameter.name), taken));
  }
  return names;
}

}  // namespace

bool Call::isStored(std::size_t index) const { return contains(callable.lifetimes.stored, index); }

bool Call::hasNullDefault(std::size_t index) const {
  return callable.parameters[index].hasDefault && !arguments[index].nullableWord.empty();
}

bool Call::isSource(std::size_t index) const {
  const api::Parameter& parameter = callable.parameters[index];
  const Argument& argument = arguments[index];
  if (result.link == types::Result::Link::None) return false;
  if (parameter.isLifetimeBound) return true;
  if (parameter.isProvenTransient || argument.lends == Argument::Lends::Callback) return false;
  // An object is never inside a string or an array of numbers, though it may be inside what a `void*` points at.
  const bool isPlainData =
      argument.makesTemporary || (argument.forms.size() > 1 && argument.lends != Argument::Lends::Object);
  if (result.isObjectView && isPlainData) return false;
  return argument.lends != Argument::Lends::Nothing || argument.makesTemporary;
}

std::optional<binding::SlotId> bindCallable(binding::Class& owner, const Callable& callable, Planner& planner) {
  types::Result result;
  try {
    const types::Use use{.name = callable.name, .returns = callable.lifetimes.returns, .isExact = callable.isExact};
    result = callable.resultConversion
                 ? *callable.resultConversion
                 : types::resultFor(callable.returnsThis ? types::voidType() : callable.result, use, planner);
  } catch (const types::Unsupported& unsupported) {
    planner.leaveOut(callable.method.subject, fmt::format("It returns {}", unsupported.what()));
    return std::nullopt;
  }
  const bool isBound = callable.lifetimes.isResultBound || callable.lifetimes.returns == config::Returns::Borrowed ||
                       std::ranges::any_of(callable.parameters, &api::Parameter::isLifetimeBound);
  const bool isOwnedObject = callable.kind == Method::Kind::Constructor || callable.result.is(Kind::Record);
  if (isBound && isOwnedObject &&
      planner.classes.contains(callable.kind == Method::Kind::Constructor ? owner.record : callable.result.record)) {
    result.link = types::Result::Link::Borrower;
  }

  Call call{.owner = owner,
            .callable = callable,
            .result = result,
            .arguments = argumentsOf(callable, planner),
            .names = namesOf(callable)};
  const auto required =
      static_cast<std::size_t>(std::ranges::count(callable.parameters, false, &api::Parameter::hasDefault));
  std::optional<binding::SlotId> longest;
  while (call.arguments.size() >= required) {
    call.keepsTemporaries = false;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      call.keepsTemporaries |= call.arguments[i].makesTemporary && (call.isSource(i) || call.isStored(i));
    }
    if (callable.inJava.empty()) call.slot = thunkOf(call, planner);
    if (!longest) longest = call.slot;
    for (const Variant& variant : variantsOf(call)) owner.methods.push_back(methodOf(call, variant, planner));
    if (call.arguments.empty()) break;
    call.arguments.pop_back();
  }
  return longest;
}

}  // namespace sunda::plan

#include <fmt/format.h>

#include <algorithm>

#include "binding/java/identifiers.hpp"
#include "binding/words.hpp"
#include "types/calls/call.hpp"
#include "types/calls/claims.hpp"
#include "types/calls/uses.hpp"
#include "types/common/text.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using binding::Method;
using binding::Rank;
using Kind = api::Type::Kind;

/// A Java method has 255 slots for its parameters, and a long takes two.
constexpr std::size_t kMostParameters = 126;

bool contains(const std::vector<std::size_t>& indices, std::size_t index) {
  return std::ranges::find(indices, index) != indices.end();
}

/// JavaCPP binds a function with all of its default arguments and with none, but not with some.
bool hasSomeDefaults(const Call& call) {
  const std::size_t count = call.arguments.size();
  return count > 0 && count < call.callable.parameters.size() &&
         call.callable.parameters[count - 1].hasDefault;
}

Rank rankOf(const Call& call, const Overload& overload) {
  Rank rank = call.callable.method.rank;
  if (call.arguments.size() < call.callable.parameters.size())
    rank = std::max(rank, Rank::Shortened);
  if (hasSomeDefaults(call) || overload.isAddition || !call.varargsName.empty())
    rank = std::max(rank, Rank::Addition);
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (call.callable.parameters[i].type.is(Kind::RvalueReference))
      rank = std::max(rank, Rank::Moving);
    if (overload.arguments[i].isAlternative) rank = std::max(rank, Rank::Alternative);
    if (overload.arguments[i].isAddition) rank = std::max(rank, Rank::Addition);
  }
  return overload.isLastResort ? Rank::LastResort : rank;
}

binding::Sign signOf(const api::Type& type) {
  const api::Type& number = type.isIndirect() ? type.target() : type;
  const bool isText = type.is(Kind::Pointer) && number.is(api::Primitive::Char);
  if (!number.is(Kind::Primitive) || isText) return binding::Sign::None;
  return number.isUnsigned ? binding::Sign::Unsigned : binding::Sign::Signed;
}

/// An extra overload is dropped if it would make a call with `null` here ambiguous. Strings do not
/// count, since `f(String, Enum)` is far more use than an unambiguous `f(null, Enum)`.
bool isNullable(const Call& call, std::size_t index) {
  const api::Type& type = call.callable.parameters[index].type;
  return (call.hasNullDefault(index) || type.is(Kind::Pointer)) && !textUnitOf(type, call.context);
}

Method methodOf(const Call& call, const Overload& overload) {
  const Callable& callable = call.callable;
  Method method = callable.method;
  method.kind = callable.kind;
  method.name = callable.name;
  method.result = callable.returnsThis ? call.owner.type : overload.result.type;
  if (call.isConstructor()) {
    method.delegation = binding::startAsNull();
  } else {
    binding::append(method.annotations, call.result.annotations);
  }
  method.parameters.reserve(call.arguments.size());
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const api::Type& type = callable.parameters[i].type;
    method.parameters.push_back(
        {.annotations = call.arguments[i].annotations,
         .type = overload.arguments[i].type,
         .name = call.names[i],
         .isVarargs = overload.arguments[i].isVarargs && i + 1 == call.arguments.size(),
         .isValue = !type.is(Kind::Pointer) && isPassedAsValue(type),
         .isNullable = isNullable(call, i),
         .sign = signOf(type)});
  }
  if (!call.varargsName.empty()) {
    method.parameters.push_back({.type = java::Type(java::RuntimeClass{"Object"}).array(),
                                 .name = call.varargsName,
                                 .isVarargs = true});
    method.virtualId.reset();
  }
  method.mayBorrowArguments =
      (call.result.dependence != Dependence::None && !overload.result.isCopy) ||
      call.result.isObjectView || std::ranges::any_of(call.arguments, &Argument::givesObject);
  method.body = bodyOf(call, overload);
  method.rank = rankOf(call, overload);
  method.isExtra = overload.isAddition || method.rank == Rank::Yielding ||
                   (method.rank == Rank::Addition && callable.method.rank != Rank::Addition);
  if (!overload.isOverridable) method.virtualId.reset();
  return method;
}

/// Whether an attribute or a rule says that the new object points into what it was made from.
bool makesBorrower(const binding::Class& owner, const Callable& callable, const Context& context) {
  const bool isBound = callable.contract.isResultBound ||
                       callable.contract.returns == config::Returns::Borrowed ||
                       std::ranges::any_of(callable.parameters, &api::Parameter::isLifetimeBound);
  if (callable.kind == Method::Kind::Constructor) return isBound && context.hasClass(owner.record);
  return isBound && callable.result.is(Kind::Record) && context.hasClass(callable.result.record);
}

Use::Text textUseOf(const Callable& callable, std::size_t i) {
  const api::Parameter& parameter = callable.parameters[i];
  if (!refersToString(parameter.type)) return Use::Text::ForCall;
  const bool isValue = parameter.type.isReference() && parameter.type.target().isConst;
  if (contains(callable.contract.sharedTexts, i) ||
      (contains(callable.contract.stored, i) && !isValue)) {
    return Use::Text::Shared;
  }
  return parameter.isProvenTransient ? Use::Text::ForCall : Use::Text::PastThrow;
}

Converted<Argument> argumentOf(const Callable& callable, std::size_t i, const Context& context) {
  if (i == kMostParameters) {
    return Unsupported("more parameters than a Java method can have. Group them in a struct.");
  }
  if (i < callable.argumentConversions.size() && callable.argumentConversions[i]) {
    return *callable.argumentConversions[i];
  }
  return argumentFor(callable.parameters[i].type, useOfArgument(callable, i), context);
}

std::vector<std::string> namesOf(const Callable& callable) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const api::Parameter& parameter : callable.parameters) {
    const std::string name = parameter.name.empty() ? fmt::format("arg{}", names.size())
                                                    : java::parameterName(parameter.name);
    names.push_back(binding::claimName(name, taken));
  }
  return names;
}

/// The methods that take `Object...` for C's `...`. They share the thunk of those that do not.
void addVarargsMethods(Call call, std::vector<Method>& methods) {
  std::set<std::string> taken(call.names.begin(), call.names.end());
  call.varargsName = binding::claimName("arguments", taken);
  for (Overload& overload : overloadsOf(call)) {
    // The `char*` that a formatter returns is to be read and freed, which a buffer cannot be.
    if (overload.result.finish && overload.result.type != java::kString)
      overload.result = call.result.mappings.front();
    methods.push_back(methodOf(call, overload));
  }
}

bool mustKeepTemporaries(const Call& call) {
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (call.arguments[i].makesTemporary && (call.isSource(i) || call.isStored(i))) return true;
  }
  return false;
}

}  // namespace

Use useOfArgument(const Callable& callable, std::size_t i) {
  const api::Parameter& parameter = callable.parameters[i];
  const Contract& contract = callable.contract;
  // A setter's callback class is named after its field.
  const bool isSettersValue = contract.replacesStored && parameter.name == "value";
  // A constructor or a setter holds one kept copy at a time. Another method would pile them up, and
  // mostly only writes to what it is given.
  const bool mayKeepCopy = callable.kind == Method::Kind::Constructor || contract.replacesStored;
  return {.name = isSettersValue ? callable.name : parameter.name,
          .returns = contract.returns,
          .onError = callable.onError,
          .isTaken = contains(contract.taken, i),
          .isKept = contains(contract.stored, i) && mayKeepCopy,
          .text = textUseOf(callable, i)};
}

Converted<Result> resultOf(const binding::Class& owner, const Callable& callable,
                           const Context& context) {
  if (callable.resultConversion) return *callable.resultConversion;
  const Contract& contract = callable.contract;
  const Use use{.name = callable.name,
                .returns = ownsResult(contract) ? config::Returns::Independent : contract.returns,
                .isExact = callable.isExact};
  Converted<Result> result =
      resultFor(callable.returnsThis ? voidType() : callable.result, use, context);
  if (result && ownsResult(contract)) claimResult(*result, owner, callable, context);
  return result;
}

bool Call::isStored(std::size_t index) const { return contains(callable.contract.stored, index); }

bool Call::hasNullDefault(std::size_t index) const {
  return callable.parameters[index].hasDefault && arguments[index].nullableWord;
}

bool Call::isSource(std::size_t index) const {
  const api::Parameter& parameter = callable.parameters[index];
  const Argument& argument = arguments[index];
  if (result.dependence == Dependence::None) return false;
  if (parameter.isLifetimeBound) return true;
  if (parameter.isProvenTransient || argument.lends == Argument::Lends::Callback) return false;
  // An object is never inside a string or an array of numbers, though it may be behind a `void*`.
  const bool isPlainData = argument.makesTemporary || (argument.mappings.size() > 1 &&
                                                       argument.lends != Argument::Lends::Object);
  if ((result.isObjectView || keepsOnlyObjects) && isPlainData) return false;
  return argument.lends != Argument::Lends::Nothing || argument.makesTemporary;
}

BoundCallable bindCallable(const binding::Class& owner, const Callable& callable,
                           const Context& context) {
  Converted<Result> result = resultOf(owner, callable, context);
  if (!result) return {.problem = "It returns " + result.reason()};
  if (makesBorrower(owner, callable, context)) result->dependence = Dependence::Borrower;
  const bool keepsOnlyObjects =
      callable.contract.mayResultUseSources && result->dependence == Dependence::None;
  if (keepsOnlyObjects) result->dependence = Dependence::Keeper;

  BoundCallable bound;
  noteRequests(*result, bound.requests);
  Call call{.owner = owner,
            .callable = callable,
            .context = context,
            .result = *result,
            .names = namesOf(callable),
            .keepsOnlyObjects = keepsOnlyObjects};
  // A parameter that cannot cross still leaves the calls that give it its default.
  while (call.arguments.size() < callable.parameters.size()) {
    Converted<Argument> argument = argumentOf(callable, call.arguments.size(), context);
    if (!argument) {
      bound.problem = "It uses " + argument.reason();
      break;
    }
    const std::size_t index = call.arguments.size();
    if (const auto output = callable.contract.outputs.find(index);
        output != callable.contract.outputs.end()) {
      claimOutput(*argument, callable.parameters[index].type, output->second, owner, context);
    }
    noteRequests(*argument, bound.requests);
    call.arguments.push_back(std::move(*argument));
  }

  const auto required = std::ranges::count(callable.parameters, false, &api::Parameter::hasDefault);
  while (std::ssize(call.arguments) >= required) {
    call.keepsTemporaries = mustKeepTemporaries(call);
    if (!callable.inJava) call.slot = thunkOf(call);
    if (!bound.slot) bound.slot = call.slot;
    for (const Overload& overload : overloadsOf(call))
      bound.methods.push_back(methodOf(call, overload));
    if (call.isVariadic()) addVarargsMethods(call, bound.methods);
    if (call.arguments.empty()) break;
    call.arguments.pop_back();
  }
  return bound;
}

}  // namespace sunda::types

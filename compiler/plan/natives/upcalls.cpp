// C++'s calls of Java methods whose types are given: a FunctionPointer's `call`, and `@Virtual`s.

#include <algorithm>
#include <ranges>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/natives/parts.hpp"
#include "plan/natives/values.hpp"
#include "types/calls/upcall.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

using java::kValue;
using java::Primitive;
using natives::Value;
using types::Unsupported;
using JavaKind = natives::JavaType::Kind;
using Kind = api::Type::Kind;

constexpr java::Step kUnsigned{java::step::kWords, "unsigned"};
constexpr java::Step kKeepText{java::Builtin::Frame, "keepText"};

bool isNumber(const Value& value) {
  return value.java.kind == JavaKind::Primitive || value.java.kind == JavaKind::Enum;
}

/// How a C function has a value that is cast for Java. Nothing if the cast changes its bits.
std::optional<Primitive> scalarOf(const Value& value, const api::Type& declared,
                                  const types::Context& context) {
  if (!value.adapter.type.empty()) return std::nullopt;
  if (!isNumber(value))
    return declared.isIndirect() ? std::optional(Primitive::Long) : std::nullopt;
  const auto own = types::resultFor(declared, {}, context);
  const std::optional<Primitive> scalar = declared.is(Kind::Pointer) ? Primitive::Long
                                          : own                      ? own->scalar
                                                                     : std::nullopt;
  const auto isFloating = [](Primitive each) {
    return each == Primitive::Float || each == Primitive::Double;
  };
  const Primitive wanted = primitiveOf(value.java);
  const bool fits = scalar && (scalar == wanted || (!isFloating(*scalar) && !isFloating(wanted)));
  return fits ? scalar : std::nullopt;
}

types::Result parameterOf(const Value& value, const api::Type& declared,
                          const NativeClasses& classes) {
  if (value.java.kind == JavaKind::Other)
    throw Unsupported("@Raw in a call from C++. Pass a Pointer.");
  const types::Use use{.name = value.name, .isUpcall = true};
  const auto source = [&](const api::Type& type) {
    return types::resultFor(type, use, classes.context);
  };
  FittedResult fitted = fitResult(value, declared, source, use, classes);
  types::ResultMapping& mapping = fitted.conversion.mappings.front();
  if (fitted.isAsDeclared) return fitted.conversion;
  const bool isCopy = value.by == natives::By::Value || value.by == natives::By::Move;
  fitted.conversion.scalar =
      isCopy && !isNumber(value) ? std::nullopt : scalarOf(value, declared, classes.context);
  if (isNumber(value) && fitted.conversion.scalar && declared.isUnsigned &&
      declared.size < sizeof(std::int64_t)) {
    const auto size = static_cast<std::int64_t>(declared.size);
    mapping.value = mapping.value.with(kValue, kUnsigned(kValue, java::number(size)));
  }
  return fitted.conversion;
}

/// A copy in scratch memory would be gone by the time that C++ reads it.
void keepText(types::Argument& result) {
  const java::Expr isNull = java::binary(kValue, java::Operator::Equal, java::kNull);
  const java::Expr copy = java::create(java::kBytePointer, {kValue});
  result.mappings.front().word =
      java::conditional(isNull, java::number(0), java::step::address(kKeepText(copy), java::kName));
  result.lends = types::Argument::Lends::Nothing;
}

types::Argument resultOf(const Value& value, const api::Type& declared, const config::Rule& rule,
                         const NativeClasses& classes) {
  const types::Use use{.isTaken = rule.returns == config::Returns::Owned, .isUpcall = true};
  FittedArgument fitted = fitArgument(value, declared, use, classes);
  types::Argument& result = fitted.conversion;
  const bool isCopy =
      result.mappings.front().isCopied && value.adapter.type.empty() && declared.isIndirect();
  if (isCopy && value.java.kind == JavaKind::String && !value.isUtf16) {
    keepText(result);
  } else if (isCopy || value.java.kind == JavaKind::Other) {
    throw Unsupported("a result that would not outlast a call from C++. Return a Pointer.");
  }
  if (fitted.isAsDeclared) return result;
  result.makesTemporary =
      declared.isReference() && (isNumber(value) || !value.adapter.type.empty());
  result.scalar = result.makesTemporary ? std::nullopt : scalarOf(value, declared, classes.context);
  return result;
}

types::UpcallPlan upcallOf(const natives::Method& method, const api::Function& function,
                           const config::Rule& rule, types::Caller caller,
                           const NativeOwner& owner) {
  if (method.parameters.size() != function.parameters.size() || function.isVariadic) {
    throw Unsupported("other parameters in " + method.name +
                      " than C++ calls it with. Declare them all.");
  }
  types::UpcallConversions conversions;
  for (std::size_t i = 0; i < method.parameters.size(); ++i) {
    conversions.parameters.push_back(
        parameterOf(method.parameters[i], function.parameters[i].type, owner.classes));
  }
  if (!function.result.is(Kind::Void)) {
    if (method.result.java.kind == JavaKind::Void)
      throw Unsupported("void in " + method.name + ", where C++ needs a result. Declare that.");
    conversions.result = resultOf(method.result, function.result, rule, owner.classes);
  }
  std::vector<java::Type> requests;
  types::UpcallPlan plan = types::planUpcall(function, rule, owner.type.type, caller,
                                             owner.classes.context, requests, &conversions)
                               .orThrow();
  plan.java.method.name = method.override.empty() ? method.name : method.override;
  return plan;
}

/// The class's own first, and then those of its superclasses.
std::vector<const natives::Method*> virtualsOf(const NativeOwner& owner) {
  std::vector<const natives::Method*> all;
  std::vector<const natives::Class*> lineage{&owner.described};
  for (const std::string& name : owner.described.superclasses)
    lineage.push_back(owner.classes.find(name));
  for (const natives::Class* each : lineage) {
    for (std::size_t i = 0; each != nullptr && i < each->methods.size(); ++i) {
      const natives::Method& method = each->methods[i];
      if (!method.override.empty() && method.function != nullptr) all.push_back(&method);
    }
  }
  return all;
}

}  // namespace

std::optional<std::string> planNativeCallback(NativeOwner& owner) {
  const std::vector<natives::Method>& methods = owner.described.methods;
  const auto caller =
      std::ranges::find(methods, natives::Method::Role::Callback, &natives::Method::role);
  if (caller == methods.end() || !caller->problem.empty()) return "It has no method `call`.";
  const auto registration = types::attempt([&] {
    const api::Type& held = owner.classes.functionOf(owner.described.java);
    if (held.is(Kind::MemberPointer))
      throw Unsupported("a pointer to a member, which only C++ can make.");
    const api::Type& type = held.is(Kind::Pointer) ? held.target() : held;
    const api::Function function = types::callOfCallback(type);
    const auto from =
        held.is(Kind::Pointer) ? types::Caller::FunctionPointer : types::Caller::Thunk;
    const types::UpcallPlan upcall = upcallOf(*caller, function, {}, from, owner);
    java::Expr step = types::registerCallback(type, owner.type.type, upcall);
    owner.bodies.upcallTarget = owner.type.type;
    owner.bodies.upcalls = {upcall.java};
    return step;
  });
  if (!registration) return "It uses " + registration.reason();
  owner.bodies.initializer.emplace_back(*registration);
  return std::nullopt;
}

void planNativeSubclass(NativeOwner& owner) {
  const api::Record& record = *owner.type.record;
  if (owner.described.origin == natives::Class::Origin::Generated) {
    // Its allocators must make the same C++ subclass as its generated constructors do.
    binding::Class copy{.type = owner.type.type, .record = &record};
    if (owner.type.upcallTarget) owner.subclass = planSubclass(copy, owner.scratch);
    return;
  }
  const std::vector<const natives::Method*> virtuals = virtualsOf(owner);
  if (virtuals.empty() || record.isFinal) return;
  const auto source = [&](const api::Overridable& overridable) -> std::optional<types::UpcallPlan> {
    for (const natives::Method* method : virtuals) {
      if (virtualIdOf(*method->function, record) != overridable.id) continue;
      const config::Rule rule = owner.classes.context.rules().of(overridable.method);
      return upcallOf(*method, overridable.method, rule, types::Caller::Thunk, owner);
    }
    return std::nullopt;
  };
  binding::Class planned{.type = owner.type.type, .record = &record};
  owner.subclass = planSubclass(planned, owner.scratch, source);
  owner.bodies.upcallTarget = planned.upcallTarget;
  owner.bodies.upcalls = planned.upcalls;
}

}  // namespace sunda::plan

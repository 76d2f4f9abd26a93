// Gives a callable the Java signature of a `native` method, and keeps as much of its contract as
// still holds for those types.

#include "binding/java/steps.hpp"
#include "plan/natives/parts.hpp"
#include "plan/natives/values.hpp"
#include "types/calls/bound_variables.hpp"
#include "types/calls/uses.hpp"
#include "types/common/memory.hpp"

namespace sunda::plan {
namespace {

using natives::Value;
using types::Callable;
using JavaKind = natives::JavaType::Kind;
using Kind = api::Type::Kind;
using Role = natives::Method::Role;

void inBytes(std::vector<api::Extent>& extents, std::uint64_t elementSize) {
  for (api::Extent& extent : extents) {
    if (extent.unit != api::Extent::Unit::Elements) continue;
    extent.unit = api::Extent::Unit::Bytes;
    for (auto& [factors, coefficient] : extent.amount)
      coefficient *= static_cast<std::int64_t>(std::max<std::uint64_t>(elementSize, 1));
  }
}

/// What C++ needs of an argument that has been cast, in terms that do not depend on its elements.
api::Demands afterCast(const api::Parameter& parameter, const Value& value,
                       const api::Type& natural) {
  api::Demands demands = parameter.demands;
  const bool isAddress = parameter.type.is(Kind::Pointer) && natural.is(Kind::Pointer) &&
                         value.by == natives::By::Pointer && value.adapter.type.empty();
  if (isAddress && !value.isUtf16) {
    inBytes(demands.extents, parameter.type.target().size);
    inBytes(demands.extentsBefore, parameter.type.target().size);
    if (natural.target().size != parameter.type.target().size)
      demands.terminated = demands.format = {};
    return demands;
  }
  demands = {.position = demands.position};
  // C++ copies a whole object out of Java's memory.
  const std::optional<api::Type>& passed = value.types.converted;
  if (value.by == natives::By::Value && passed && passed->value().is(Kind::Record) &&
      natural.is(Kind::Pointer) && !natural.target().is(Kind::Record)) {
    const auto size = static_cast<std::int64_t>(passed->value().size);
    demands.extents = {
        {.amount = {{{}, size}}, .unit = api::Extent::Unit::Bytes, .mayBeNull = true}};
  }
  return demands;
}

void followCast(Callable& callable, std::size_t i, const Value& value, const api::Type& natural) {
  api::Parameter& parameter = callable.parameters[i];
  types::Contract& contract = callable.contract;
  callable.inJava.reset();
  contract.outputs.erase(i);
  parameter.demands = afterCast(parameter, value, natural);
  const api::Type& declared = parameter.type.value();
  if (!declared.is(Kind::Record) || !value.adapter.type.empty()) return;
  // C++ makes an object of the argument, and a proof about that object is none about its source.
  if (value.java.kind == JavaKind::Function) {
    contract.storedIfJava.push_back(i);
    contract.keepings.try_emplace(i, types::Keeping::Guessed);
  } else if (declared.record->isView &&
             !isSameType(declared, natural.is(Kind::Pointer) ? natural.target() : natural)) {
    parameter.isProvenTransient = false;
  }
}

bool isNewWrapper(const java::Expr& expression, const java::Type& type) {
  const auto* creation = std::get_if<java::node::New>(&expression.kind());
  const auto* call = std::get_if<java::node::RuntimeCall>(&expression.kind());
  return (creation != nullptr && creation->type == type) ||
         (call != nullptr && call->step->method == "mostDerived");
}

void dropResult(Callable& callable) {
  callable.result = types::voidType();
  callable.resultConversion.reset();
  callable.resultLength = {};
  callable.contract.claim = {};
}

}  // namespace

void fitParameters(Callable& callable, const natives::Method& method,
                   const NativeClasses& classes) {
  const std::size_t count = method.parameters.size();
  if (count < callable.parameters.size()) callable.variableArguments.reset();
  callable.parameters.resize(count);
  callable.argumentConversions.resize(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Value& value = method.parameters[i];
    api::Parameter& parameter = callable.parameters[i];
    parameter.hasDefault = false;
    if (callable.argumentConversions[i]) continue;  // The checked index of an array.
    if (value.java.kind == JavaKind::Array && types::isBoundVariable(parameter))
      parameter.holder.reset();
    FittedArgument fitted =
        fitArgument(value, value.types.declared, types::useOfArgument(callable, i), classes);
    if (!fitted.isAsDeclared) followCast(callable, i, value, fitted.type);
    // As in JavaCPP, `null` is the empty string.
    if (value.adapter.kind == natives::Adapter::Kind::String && fitted.conversion.nullableWord &&
        fitted.isAsDeclared) {
      parameter.hasDefault = true;
      parameter.defaultCpp = fitted.type.value().cpp + "()";
    }
    parameter.type = fitted.type;
    callable.argumentConversions[i] = fitted.conversion;
  }
}

void fitResult(Callable& callable, const natives::Method& method, const NativeOwner& owner) {
  const Value& value = method.result;
  const bool sets = method.role == Role::Setter ||
                    (method.role == Role::Callback && !method.name.starts_with("call") &&
                     !method.name.starts_with("apply") && method.parameters.size() == 2);
  callable.returnsThis = sets && value.java.kind != JavaKind::Void;
  if (sets || value.java.kind == JavaKind::Void) return dropResult(callable);

  const api::Type declared = callable.result;
  const auto source = [&](const api::Type& type) {
    callable.result = type;
    return types::resultOf(owner.type, callable, owner.classes.context);
  };
  types::Use use{.name = method.name};
  if (callable.contract.returns == config::Returns::Independent)
    use.returns = callable.contract.returns;
  FittedResult fitted = fitResult(value, declared, source, use, owner.classes);
  if (!fitted.isAsDeclared) {
    dropResult(callable);
    callable.inJava.reset();
    callable.contract.returns = use.returns;
  }
  if (method.role == Role::Allocator) {
    java::Expr& made = fitted.conversion.mappings.front().value;
    made = replaced(made, [&](const java::Expr& each) {
      return isNewWrapper(each, owner.type.type) ? std::optional<java::Expr>(java::kThis)
                                                 : std::nullopt;
    });
  }
  callable.result = fitted.type;
  callable.resultConversion = fitted.conversion;
}

}  // namespace sunda::plan

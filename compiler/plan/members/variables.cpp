// A variable is a static getter, and a setter unless it is const. If its value is known, it is a
// Java constant too. A macro with a known value is only that.

#include "binding/java/identifiers.hpp"
#include "binding/java/steps.hpp"
#include "plan/contracts/contracts.hpp"
#include "plan/members/parts.hpp"
#include "plan/members/views.hpp"
#include "types/common/primitive.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using cpp::code;
using Kind = api::Type::Kind;

/// A class file holds 65,535 bytes of a string in its own encoding, which can be twice UTF-8's.
constexpr std::size_t kLongestStringConstant = 32767;

/// Takes a wrapper out of whatever scope is open when its class is initialised.
constexpr java::Step kAsConstant{java::step::kResults, "constant"};

struct Literal {
  java::Type type;
  java::Expr value;
};

std::optional<Literal> literalOf(const api::Variable& variable) {
  if (!variable.value) return std::nullopt;
  if (const auto* text = std::get_if<std::string>(&*variable.value)) {
    if (text->size() > kLongestStringConstant) return std::nullopt;
    return Literal{java::kString, java::text(*text)};
  }
  const api::Type& type = variable.type.value();
  const bool isPlainEnum =
      type.is(Kind::Enum) && (type.enumeration->name.empty() || variable.isMacro);
  if (!type.is(Kind::Primitive) && (!isPlainEnum || type.enumeration->isScoped))
    return std::nullopt;
  const java::Primitive mapped =
      types::javaTypesOf((isPlainEnum ? type.enumeration->underlying : type).primitive).value;
  if (const auto* number = std::get_if<double>(&*variable.value)) {
    return Literal{mapped, {java::node::Floating{*number, mapped}, {}}};
  }
  return Literal{mapped, java::literal(mapped, std::get<std::int64_t>(*variable.value))};
}

/// An object itself, an array as a pointer to its first element, and other values by copy.
api::Type getterType(const api::Variable& variable) {
  const api::Type& type = variable.type.value();
  if (type.is(Kind::Array)) {
    api::Type pointer = types::pointerTo(type.target());
    pointer.length = type.length;
    return pointer;
  }
  return type.is(Kind::Record) && !variable.isMacro ? types::referenceTo(type) : type;
}

/// `access` has the parameters that say which element `place` is, if it is one.
void addSetter(types::Callable access, const cpp::Code& place, const api::Type& type,
               binding::Class& owner, Assembly& assembly) {
  if (type.isConst) return;
  access.expressions = {code("{} = {}", place, cpp::argument(access.parameters.size()))};
  access.contract = contractOfSetter(type, access.parameters.size(), assembly.context);
  access.parameters.push_back(types::parameter("value", type));
  access.result = types::voidType();
  assembly.add(owner, access);
}

/// As for an array field: a getter and a setter with one index for each dimension.
void addElementAccessors(const api::Variable& variable, types::Callable access,
                         binding::Class& owner, Assembly& assembly) {
  const api::Type* type = &variable.type.value();
  cpp::Code place = variable.cpp;
  for (; type->is(Kind::Array); type = &type->target()) {
    place += code("[{}]", cpp::argument(access.parameters.size()));
    addIndexParameter(access, variable.cpp, type->length, assembly.context);
  }
  access.result = type->is(Kind::Record) ? types::referenceTo(*type) : *type;
  access.expressions = {place};
  assembly.add(owner, access);
  addSetter(access, place, *type, owner, assembly);
}

}  // namespace

void planVariable(const api::Variable& variable, binding::Class& owner, Assembly& assembly) {
  const config::Rule rule = assembly.rules().of(variable);
  const binding::SubjectId subject =
      assembly.subject(variable, variable.isMacro ? "macro" : "variable");
  if (assembly.isSkipped(rule, subject)) return;
  const std::string name = rule.rename ? assembly.context.newName(rule, variable) : variable.name;
  const binding::Doc doc =
      docOf(variable, variable.isMacro ? "" : variable.type.written + " " + variable.qualifiedName);
  const Method blank{.kind = Method::Kind::Static,
                     .name = java::methodName(name),
                     .subject = subject,
                     .annotations = namespaceOf(variable),
                     .doc = doc};
  const auto addConstant = [&](const java::Type& type, const java::Expr& value,
                               std::vector<binding::Slot> needs) {
    owner.constants.push_back({type, java::fieldName(name), value, std::move(needs), subject, doc});
  };

  if (const std::optional<Literal> literal = literalOf(variable)) {
    addConstant(literal->type, literal->value, {});
    if (variable.isMacro) return;
    if (!literal->type.isReference()) {
      Method& getter = owner.methods.emplace_back(blank);
      getter.result = literal->type;
      getter.body = {java::returning(literal->value)};
      return;
    }
  }

  const types::Callable getter{.kind = blank.kind,
                               .name = blank.name,
                               .result = getterType(variable),
                               .expressions = {code("({})", variable.cpp)},
                               .views = {.result = constnessOf(variable.type, assembly.context)},
                               .method = blank};
  const types::BoundCallable bound = assembly.bind(owner, getter);
  if (bound.methods.empty()) return;
  const Method& method = owner.methods.emplace_back(bound.methods.front());
  if (variable.isMacro && !variable.hasSideEffects && !variable.type.is(Kind::Void)) {
    const java::Expr value = java::callOwn(method.name);
    addConstant(method.result, method.result.isReference() ? kAsConstant(value) : value,
                method.slots());
  }
  if (variable.type.value().is(Kind::Array)) {
    addElementAccessors(variable, getter, owner, assembly);
  } else if (!variable.isMacro) {
    addSetter(getter, variable.cpp, variable.type.value(), owner, assembly);
  }
}

}  // namespace sunda::plan

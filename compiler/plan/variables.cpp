#include <fmt/format.h>

#include <cmath>

#include "binding/text.hpp"
#include "plan/java_names.hpp"
#include "plan/lifetimes.hpp"
#include "plan/passes.hpp"
#include "types/family.hpp"
#include "types/primitive.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using Kind = api::Type::Kind;

/// The class file's limit for a string constant, in bytes of its own encoding, which can be twice UTF-8's.
constexpr std::size_t kLongestStringConstant = 32767;

struct Literal {
  std::string type;
  std::string text;
};

std::string floatingLiteral(const std::string& java, double value) {
  const std::string box = "`" + binding::capitalised(java) + "`";
  if (std::isnan(value)) return box + ".NaN";
  if (std::isinf(value)) return box + (value > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
  std::string digits = java == "float" ? fmt::format("{}", static_cast<float>(value)) : fmt::format("{}", value);
  if (digits.find_first_of(".e") == std::string::npos) digits += ".0";
  return java == "float" ? digits + "f" : digits;
}

std::optional<Literal> literalOf(const api::Variable& variable) {
  if (!variable.value) return std::nullopt;
  if (const auto* text = std::get_if<std::string>(&*variable.value)) {
    if (text->size() > kLongestStringConstant) return std::nullopt;
    return Literal{"`String`", binding::javaString(*text)};
  }
  const api::Type& type = variable.type.value();
  const bool isPlainEnum = type.is(Kind::Enum) && (type.enumeration->name.empty() || variable.isMacro);
  if (!type.is(Kind::Primitive) && (!isPlainEnum || type.enumeration->isScoped)) return std::nullopt;
  const std::string java(types::formsOf(isPlainEnum ? type.enumeration->underlying.primitive : type.primitive).java);
  if (const auto* number = std::get_if<double>(&*variable.value)) return Literal{java, floatingLiteral(java, *number)};
  return Literal{java, types::integerLiteral(java, std::get<std::int64_t>(*variable.value))};
}

bool isWritable(const api::Variable& variable) {
  return !variable.isMacro && !variable.type.value().isConst && !variable.type.value().is(Kind::Array);
}

/// What the getter returns: an object itself, an array as a pointer to its first element, and other values by copy.
api::Type getterType(const api::Variable& variable) {
  const api::Type& type = variable.type.value();
  if (type.is(Kind::Array)) {
    api::Type pointer = types::pointerTo(type.target());
    pointer.length = type.length;
    return pointer;
  }
  return type.is(Kind::Record) && !variable.isMacro ? types::referenceTo(type) : type;
}

/// As for an array field: a getter and a setter with one index for each dimension.
void addElementAccessors(const api::Variable& variable, types::Callable access, binding::Class& owner,
                         Planner& planner) {
  const api::Type* type = &variable.type.value();
  std::string place = variable.cpp;
  for (; type->is(Kind::Array); type = &type->target()) {
    place += fmt::format("[${}]", access.parameters.size());
    addIndexParameter(access, type->length, planner);
  }
  access.result = type->is(Kind::Record) ? types::referenceTo(*type) : *type;
  access.expressions = {place};
  planner.bind(owner, access);
  if (type->isConst) return;
  access.expressions = {fmt::format("{} = ${}", place, access.parameters.size())};
  access.lifetimes = lifetimesOfSetter(*type, access.parameters.size(), planner);
  access.parameters.push_back(types::parameter("value", *type));
  access.result = types::voidType();
  planner.bind(owner, access);
}

void planVariable(const api::Variable& variable, binding::Class& owner, Planner& planner) {
  const config::Rule rule = planner.rules.of(variable);
  const binding::SubjectId subject = planner.subject(variable, variable.isMacro ? "macro" : "variable");
  if (planner.isSkipped(rule, subject)) return;
  const std::string name = rule.rename ? newName(rule, variable, {}, planner) : variable.name;
  const binding::Doc doc =
      docOf(variable, variable.isMacro ? "" : variable.type.written + " " + variable.qualifiedName);
  const Method shape{.subject = subject, .annotations = namespaceAnnotation(variable), .doc = doc};

  const std::optional<Literal> literal = literalOf(variable);
  if (literal) {
    owner.constants.push_back(
        {.type = literal->type, .name = fieldName(name), .value = literal->text, .subject = subject, .doc = doc});
    if (variable.isMacro) return;
  }
  if (literal && literal->type != "`String`") {
    Method& getter = owner.methods.emplace_back(shape);
    getter.kind = Method::Kind::Static;
    getter.name = methodName(name);
    getter.result = literal->type;
    getter.body = {"return " + literal->text + ";"};
    return;
  }

  types::Callable getter{.kind = Method::Kind::Static,
                         .name = methodName(name),
                         .result = getterType(variable),
                         .expressions = {"(" + variable.cpp + ")"},
                         .method = shape};
  const std::optional<binding::SlotId> slot = planner.bind(owner, getter);
  if (!slot) return;
  if (variable.isMacro && !variable.hasSideEffects && !variable.type.is(Kind::Void)) {
    const Method& method = owner.methods.back();
    owner.constants.push_back({.type = method.result,
                               .name = fieldName(name),
                               .value = "`Results`.constant(" + method.name + "())",
                               .needs = binding::slotsIn(method.body),
                               .subject = subject,
                               .doc = doc});
    if (method.result.front() != '`') owner.constants.back().value = method.name + "()";
  }
  if (variable.type.value().is(Kind::Array)) addElementAccessors(variable, getter, owner, planner);
  if (!isWritable(variable)) return;
  planner.bind(owner, {.kind = Method::Kind::Static,
                       .name = methodName(name),
                       .parameters = {types::parameter("value", variable.type.value())},
                       .result = types::voidType(),
                       .expressions = {variable.cpp + " = $0"},
                       .lifetimes = lifetimesOfSetter(variable.type.value(), 0, planner),
                       .method = shape});
}

}  // namespace

void planVariables(const std::vector<api::Variable>& variables, binding::Class& owner, Planner& planner) {
  for (const api::Variable& variable : variables) planVariable(variable, owner, planner);
}

}  // namespace sunda::plan

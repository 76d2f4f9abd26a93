#include "binding/text.hpp"
#include "plan/java_names.hpp"
#include "plan/passes.hpp"
#include "types/primitive.hpp"

namespace sunda::plan {
namespace {

std::string valueTypeOf(const api::Enum& enumeration) {
  return enumeration.underlying.is(api::Primitive::WChar)
             ? "char"
             : std::string(types::formsOf(enumeration.underlying.primitive).java);
}

binding::Doc docOf(const api::Enumerator& enumerator) {
  return {.comment = enumerator.comment, .isDeprecated = enumerator.isDeprecated};
}

void addJavaEnum(const api::Enum& enumeration, binding::SubjectId subject, Planner& planner) {
  binding::Enum java{.name = planner.enumNames.at(&enumeration),
                     .valueType = valueTypeOf(enumeration),
                     .annotations = namespaceAnnotation(enumeration),
                     .doc = plan::docOf(enumeration, "enum " + enumeration.qualifiedName)};
  std::set<std::string> taken{"value"};
  for (const api::Enumerator& enumerator : enumeration.enumerators) {
    const std::string name = enumerator.name == "value" ? "_value" : fieldName(enumerator.name);
    java.values.push_back(
        {claimName(name, taken), types::integerLiteral(java.valueType, enumerator.value), docOf(enumerator)});
  }
  scopeOf(enumeration, planner).enums.push_back(std::move(java));
  planner.binding()[subject].java = {binding::readable(planner.enumOf(enumeration))};
}

void addConstants(const api::Enum& enumeration, binding::SubjectId subject, Planner& planner) {
  const std::string type = valueTypeOf(enumeration);
  if (enumeration.enumerators.empty()) {
    planner.leaveOut(subject, "It has no enumerators, and crosses as a plain " + type + ".");
  }
  for (const api::Enumerator& enumerator : enumeration.enumerators) {
    scopeOf(enumeration, planner)
        .constants.push_back({.type = type,
                              .name = fieldName(enumerator.name),
                              .value = types::integerLiteral(type, enumerator.value),
                              .subject = subject,
                              .doc = docOf(enumerator)});
  }
}

/// An unnamed enum has no name to look up, so each of its enumerators is reported as a constant.
void addUnnamed(const api::Enum& enumeration, Planner& planner) {
  std::vector<std::string> scope = enumeration.namespaces;
  if (enumeration.parent != nullptr) scope = {enumeration.parent->qualifiedName};
  api::Enum single = enumeration;
  for (const api::Enumerator& enumerator : enumeration.enumerators) {
    single.enumerators = {enumerator};
    single.qualifiedName = binding::join(scope, "::") + (scope.empty() ? "" : "::") + enumerator.name;
    const binding::SubjectId subject = planner.subject(single, "variable");
    if (!planner.isSkipped(planner.rules.of(single), subject)) addConstants(single, subject, planner);
  }
}

}  // namespace

void planEnums(Planner& planner) {
  for (const api::Enum* enumeration : planner.enums) {
    if (enumeration->name.empty()) {
      addUnnamed(*enumeration, planner);
      continue;
    }
    const binding::SubjectId subject = planner.subject(*enumeration, "enum");
    if (planner.isSkipped(planner.rules.of(*enumeration), subject)) continue;
    if (planner.enumNames.contains(enumeration)) {
      addJavaEnum(*enumeration, subject, planner);
    } else {
      addConstants(*enumeration, subject, planner);
    }
  }
}

}  // namespace sunda::plan

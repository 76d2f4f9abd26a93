#include "binding/java/identifiers.hpp"
#include "binding/words.hpp"
#include "plan/members/parts.hpp"
#include "types/common/primitive.hpp"

namespace sunda::plan {
namespace {

java::Primitive valueTypeOf(const api::Enum& enumeration) {
  return types::javaTypesOf(enumeration.underlying.primitive).value;
}

binding::Doc docOf(const api::Enumerator& enumerator) {
  return {.comment = enumerator.comment, .isDeprecated = enumerator.isDeprecated};
}

binding::Enum javaEnum(const api::Enum& enumeration, const java::Type& type) {
  binding::Enum made{.name = java::simpleName(type),
                     .valueType = valueTypeOf(enumeration),
                     .annotations = namespaceOf(enumeration),
                     .doc = plan::docOf(enumeration, "enum " + enumeration.qualifiedName)};
  std::set<std::string> taken{"value"};
  for (const api::Enumerator& enumerator : enumeration.enumerators) {
    const std::string name =
        enumerator.name == "value" ? "_value" : java::fieldName(enumerator.name);
    made.values.push_back({binding::claimName(name, taken),
                           java::literal(made.valueType, enumerator.value), docOf(enumerator)});
  }
  return made;
}

void addConstant(const api::Enumerator& enumerator, const api::Enum& enumeration,
                 binding::SubjectId subject, Assembly& assembly) {
  const java::Primitive type = valueTypeOf(enumeration);
  assembly.scopeOf(enumeration)
      .constants.push_back({.type = type,
                            .name = java::fieldName(enumerator.name),
                            .value = java::literal(type, enumerator.value),
                            .subject = subject,
                            .doc = docOf(enumerator)});
}

/// An unnamed enum has no name to look up, so each of its enumerators is reported as a constant.
void planUnnamed(const api::Enum& enumeration, Assembly& assembly) {
  std::vector<std::string> scope = enumeration.namespaces;
  if (enumeration.parent != nullptr) scope = {enumeration.parent->qualifiedName};
  api::Declaration constant{.location = enumeration.location};
  for (const api::Enumerator& enumerator : enumeration.enumerators) {
    constant.qualifiedName =
        binding::join(scope, "::") + (scope.empty() ? "" : "::") + enumerator.name;
    const binding::SubjectId subject = assembly.subject(constant, "variable");
    if (!assembly.isSkipped(assembly.rules().of(constant), subject))
      addConstant(enumerator, enumeration, subject, assembly);
  }
}

void planNamed(const api::Enum& enumeration, Assembly& assembly) {
  const binding::SubjectId subject = assembly.subject(enumeration, "enum");
  if (assembly.isSkipped(assembly.rules().of(enumeration), subject)) return;
  if (const std::optional<java::Type> type = assembly.context.enumOf(enumeration)) {
    assembly.scopeOf(enumeration).enums.push_back(javaEnum(enumeration, *type));
    assembly.binding[subject].java = {{.owner = *type}};
    return;
  }
  if (enumeration.enumerators.empty()) {
    assembly.binding.leaveOut(subject, "It has no enumerators, and crosses as a plain " +
                                           java::describe(valueTypeOf(enumeration)) + ".");
  }
  for (const api::Enumerator& enumerator : enumeration.enumerators)
    addConstant(enumerator, enumeration, subject, assembly);
}

}  // namespace

void planEnums(Assembly& assembly) {
  for (const api::Enum* enumeration : assembly.context.selection.enums) {
    (enumeration->name.empty() ? planUnnamed : planNamed)(*enumeration, assembly);
  }
}

}  // namespace sunda::plan

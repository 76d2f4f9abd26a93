#include <llvm/ADT/StringExtras.h>

#include <map>

#include "binding/java/identifiers.hpp"
#include "binding/runtime_classes.hpp"
#include "binding/words.hpp"
#include "plan/members/parts.hpp"
#include "types/common/primitive.hpp"

namespace sunda::plan {
namespace {

/// A class file holds 65,535 constants, and each of these takes two.
constexpr std::size_t kMostIntegersInClass = 4000;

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
  if (enumeration.isPartial) made.check.emplace();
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
                 std::optional<binding::SubjectId> subject, Assembly& assembly) {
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

/// A constant with such a name would hide the class or package in `System.out` or `Pen.make()`.
std::set<std::string> namesOfTypes(const binding::Binding& binding) {
  std::set<std::string> names{binding.package.substr(0, binding.package.find('.'))};
  for (const llvm::StringRef name :
       llvm::split("Arrays Collections Duration Files Instant List Loader Locale Math Objects "
                   "Optional Path Paths Runtime Set Stream System Thread",
                   ' ')) {
    names.insert(name.str());
  }
  for (const binding::Class& type : binding.classes) {
    names.insert(type.name().simple());
    for (const binding::Enum& enumeration : type.enums) names.insert(enumeration.name);
  }
  return names;
}

}  // namespace

void addEnumIntegers(Assembly& assembly) {
  const std::set<std::string> types = namesOfTypes(assembly.binding);
  std::map<const binding::Class*, std::set<std::string>> taken;
  for (const api::Enum* enumeration : assembly.context.selection.enums) {
    if (enumeration->isScoped || !assembly.context.enumOf(*enumeration) ||
        !assembly.context.takesInteger(*enumeration) ||
        assembly.rules().of(*enumeration).skip.value_or(false)) {
      continue;
    }
    binding::Class& scope = assembly.scopeOf(*enumeration);
    const auto [names, isFirst] = taken.try_emplace(&scope);
    for (std::size_t i = 0; isFirst && i < scope.constants.size(); ++i)
      names->second.insert(scope.constants[i].name);
    for (const api::Enumerator& enumerator : enumeration->enumerators) {
      const std::string name = java::fieldName(enumerator.name);
      const bool isFull =
          scope.type != assembly.binding.global && scope.constants.size() >= kMostIntegersInClass;
      if (!isFull && !types.contains(name) && binding::packageOfRuntimeClass(name).empty() &&
          !llvm::StringRef(scope.handWrittenMembers).contains(" " + name + " =") &&
          names->second.insert(name).second) {
        addConstant(enumerator, *enumeration, std::nullopt, assembly);
      }
    }
  }
}

void planEnums(Assembly& assembly) {
  for (const api::Enum* enumeration : assembly.context.selection.enums) {
    (enumeration->name.empty() ? planUnnamed : planNamed)(*enumeration, assembly);
  }
}

}  // namespace sunda::plan

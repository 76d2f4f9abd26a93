#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <ranges>

#include "binding/text.hpp"
#include "config/new_name.hpp"
#include "plan/java_names.hpp"
#include "plan/passes.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

using binding::Class;

/// More constants than this overflow the static initialiser of a Java enum.
constexpr std::size_t kMostEnumConstants = 2000;

/// How deep in namespaces a record is, counting those of its template arguments.
std::size_t depthOf(const api::Record& record) {
  std::size_t depth = record.namespaces.size();
  for (std::size_t i = 0; i < record.significantArguments; ++i) {
    if (const api::Record* argument = types::recordBehind(record.templateArguments[i])) depth += depthOf(*argument);
  }
  return depth;
}

/// A type that wants a name in some scope.
struct Claim {
  const api::Declaration* declaration;
  std::string name;
  /// Lower comes first: a renamed type, then declared names, then composed ones.
  int precedence;
  std::size_t depth;
  std::string* result;
};

std::string withNamespaces(const Claim& claim, const std::set<std::string>& taken) {
  std::string name = binding::capitalised(claim.name);
  for (const std::string& scope : std::views::reverse(claim.declaration->namespaces)) {
    name.insert(0, binding::camelCase(scope));
    if (!taken.contains(name)) return name;
  }
  return claim.name;
}

void award(std::vector<Claim>& claims, std::set<std::string>& taken) {
  std::ranges::stable_sort(claims, {}, [](const Claim& claim) {
    return std::tuple(claim.precedence, claim.depth, claim.declaration->order);
  });
  std::vector<const Claim*> losers;
  for (const Claim& claim : claims) {
    *claim.result = claim.name;
    if (!taken.insert(claim.name).second) losers.push_back(&claim);
  }
  for (const Claim* claim : losers) {
    const bool isTopLevel = claim->declaration->parent == nullptr;
    const std::string name = claim->precedence > 1 ? claim->name
                             : isTopLevel          ? withNamespaces(*claim, taken)
                                                   : "_" + claim->name;
    *claim->result = claimName(name, taken);
  }
}

/// A member class stays in its class and an instance is top-level, unless its new name says otherwise.
void place(Class& type, Planner& planner) {
  const api::Record& record = *type.record;
  Class& scope = scopeOf(record, planner);
  const bool isMember = &scope != planner.binding().global;
  bool isNested = isMember && record.templateName.empty() && !record.isStandard;
  if (const auto rename = planner.renamed(record.type)) {
    if (config::mentionsOuter(*planner.rules.of(record).rename)) isNested = false;
    if (const std::size_t dot = rename->rfind('.'); dot != std::string::npos) {
      isNested = isMember && rename->substr(0, dot) == wantedName(*record.parent, planner);
      if (!isNested) type.package += "." + rename->substr(0, dot);
    }
  }
  if (!isNested) return;
  type.outer = &scope;
  scope.nested.push_back(&type);
}

Class& addClass(const std::string& qualifiedName, Planner& planner) {
  const std::size_t dot = qualifiedName.rfind('.');
  return planner.binding().classes.emplace_back(
      Class{.package = qualifiedName.substr(0, dot), .name = qualifiedName.substr(dot + 1)});
}

void addGlobalClasses(Planner& planner) {
  binding::Binding& binding = planner.binding();
  const config::Config& config = planner.config;
  binding.package = config.package;
  binding.global = &addClass(config.globalClass, planner);
  binding.libraryName = binding.global->name;
  if (binding.global->package == config.package) planner.topLevelNames.insert(binding.global->name);
  // Java does not let a class have the name of a package beside it.
  planner.topLevelNames.insert({"internal", "lambda", "presets"});
  if (const std::string prefix = config.package + "."; binding.global->package.starts_with(prefix)) {
    const std::string below = binding.global->package.substr(prefix.size());
    planner.topLevelNames.insert(below.substr(0, below.find('.')));
  }
}

/// A class named like the first part of the package hides it, so that the preset could not be named in full.
void addPresetClass(Planner& planner) {
  binding::Binding& binding = planner.binding();
  const std::string root = binding.package.substr(0, binding.package.find('.'));
  const std::string& name = binding.global->name;
  const bool isHidden = name == root || planner.topLevelNames.contains(name) || planner.topLevelNames.contains(root);
  Class& preset = addClass(binding.package + ".presets." + name + (isHidden ? "_preset" : ""), planner);
  preset.annotations = fmt::format("@`Properties`(target = {}, global = {}) ", binding::javaString(binding.package),
                                   binding::javaString(planner.config.globalClass));
  preset.doc.note = "Loads the native library.";
  preset.initializer = {"LIB$.ensureLoaded();"};
  if (planner.config.presetMembers) addJavaMembers(preset, *planner.config.presetMembers);
  binding.preset = &preset;
  binding.global->base = &preset;
  binding.global->doc.note = "The library's functions, variables, constants and enums that belong to no class.";
}

}  // namespace

void nameTypes(Planner& planner) {
  addGlobalClasses(planner);
  addJavaSources(planner);
  for (const api::Record* record : planner.records) {
    planner.classes[record] =
        &planner.binding().classes.emplace_back(Class{.package = planner.config.package, .record = record});
  }
  // Enums of the global class share the package's names, as programs import both with a star.
  std::map<const Class*, std::vector<Claim>> scopes;
  std::map<std::string, std::set<std::string>> subpackages;
  for (const api::Record* record : planner.records) {
    Class& type = *planner.classes[record];
    const bool isComposed = (!record->templateName.empty() && namingAlias(*record) == nullptr) || record->isStandard;
    place(type, planner);
    if (type.package != planner.config.package) {
      type.name = claimName(wantedName(*record, planner), subpackages[type.package]);
      continue;
    }
    const auto& rename = planner.rules.of(*record).rename;
    const int precedence = rename && rename->find('{') == std::string::npos ? 0 : isComposed || rename ? 2 : 1;
    scopes[type.outer].push_back(
        {record, className(wantedName(*record, planner)), precedence, depthOf(*record), &type.name});
  }
  for (const api::Enum* enumeration : planner.enums) {
    const config::Rule rule = planner.rules.of(*enumeration);
    if (enumeration->name.empty() || rule.skip.value_or(false) || rule.enumForm == config::EnumForm::Int ||
        enumeration->enumerators.size() > kMostEnumConstants) {
      continue;
    }
    const Class* scope = &scopeOf(*enumeration, planner);
    // One that a rule names may have a class's name too.
    scopes[scope == planner.binding().global && !rule.rename ? nullptr : scope].push_back(
        {enumeration, className(rule.rename ? newName(rule, *enumeration, {}, planner) : enumeration->name),
         rule.rename ? 0 : 1, enumeration->namespaces.size(), &planner.enumNames[enumeration]});
  }

  // Outer names first: Java does not let a class have the name of one that encloses it.
  const std::function<void(const Class&)> awardWithin = [&](const Class& scope) {
    std::set<std::string> taken;
    for (const Class* outer = &scope; outer != nullptr; outer = outer->outer) taken.insert(outer->name);
    award(scopes[&scope], taken);
    for (const Class* nested : scope.nested) awardWithin(*nested);
  };
  std::set<std::string> namedEnums;
  award(scopes[planner.binding().global], namedEnums);
  award(scopes[nullptr], planner.topLevelNames);
  for (auto& [enumeration, name] : planner.enumNames) {
    if (&scopeOf(*enumeration, planner) != planner.binding().global) continue;
    if (name == planner.binding().global->name ||
        (namedEnums.contains(name) && !planner.rules.of(*enumeration).rename)) {
      name = claimName("_" + name, planner.topLevelNames);
    }
  }
  for (const api::Record* record : planner.records) {
    if (planner.classes[record]->outer == nullptr) awardWithin(*planner.classes[record]);
  }
  addPresetClass(planner);
}

std::string claimName(const std::string& name, std::set<std::string>& taken) {
  std::string free = name;
  for (int number = 2; !taken.insert(free).second; ++number) free = fmt::format("{}_{}", name, number);
  return free;
}

}  // namespace sunda::plan

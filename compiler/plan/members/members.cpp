#include <fmt/format.h>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/inherit/parts.hpp"
#include "plan/members/accessors.hpp"
#include "plan/members/functions.hpp"
#include "plan/members/gauge.hpp"
#include "plan/members/parts.hpp"
#include "plan/members/preset.hpp"
#include "plan/members/proposals.hpp"
#include "plan/members/throwables.hpp"
#include "plan/natives/natives.hpp"
#include "plan/phases.hpp"

namespace sunda::plan {
namespace {

/// A class file holds 65,535 constants, and a member takes about four.
constexpr std::size_t kMostMembers = 10'000;

constexpr java::Step kEnsureLoaded{java::kLibrary, "ensureLoaded"};

void addEmptyClasses(Assembly& assembly) {
  const types::Context& context = assembly.context;
  const config::Config& config = assembly.config;
  binding::Binding& binding = assembly.binding;
  binding.global = context.names.global;
  binding.preset = context.names.preset;
  binding::Class& global =
      binding.classes.add({.type = binding.global,
                           .base = binding.preset,
                           .doc = {.note = "The library's functions, variables, constants and "
                                           "enums that belong to no class."}});
  if (config.globalMembers) addJavaMembers(global, *config.globalMembers);
  for (const api::Record* record : context.selection.records) {
    binding::Class& type = binding.classes.add(
        {.type = context.classOf(*record), .record = record, .runtimeBase = java::kPointer});
    if (const api::Record* base = context.hierarchy.superclassOf(*record))
      type.base = context.classOf(*base);
  }
  binding::Class& preset =
      binding.classes.add({.type = binding.preset,
                           .annotations = {{"Properties",
                                            {{"target", java::text(config.package)},
                                             {"global", java::text(config.globalClass)}}}},
                           .doc = {.note = "Loads the native library."},
                           .initializer = {kEnsureLoaded()}});
  if (config.presetMembers) addJavaMembers(preset, *config.presetMembers);
}

/// Makes the class of a typedef even if no signature uses it, since programs cast pointers to it.
void planTypedef(const api::Typedef& alias, Assembly& assembly) {
  if (assembly.rules().of(alias).skip.value_or(false)) return;
  const bool isTarget =
      alias.type.is(api::Type::Kind::Void) || alias.type.is(api::Type::Kind::Function);
  const auto result = assembly.result(isTarget ? types::pointerTo(alias.type) : alias.type);
  if (!result)
    assembly.binding.leaveOut(assembly.subject(alias, "class"), "It uses " + result.reason());
}

void planDeclarations(Assembly& assembly) {
  const api::Api& api = assembly.context.api();
  for (const api::Record* record : assembly.context.selection.records) {
    if (binding::Class& type = assembly.classOf(*record); !type.isExternal)
      planClass(type, assembly);
  }
  for (const api::Function& function : api.functions) planFreeFunction(function, assembly);
  for (const api::Variable& variable : api.variables)
    planVariable(variable, assembly.global(), assembly);
  for (const api::Typedef& alias : api.typedefs) planTypedef(alias, assembly);
}

/// Leaves out the last members of a class that is too large. The global class is split instead.
void limitClassSizes(binding::Binding& binding) {
  const std::string reason = fmt::format(
      "Its class is past the limit of {} Java methods and constants. Make room with a `skip` rule "
      "in sunda.toml.",
      kMostMembers);
  for (binding::Class& type : binding.classes) {
    if (type.type == binding.global) continue;
    std::size_t count = 0;
    const auto isSurplus = [&](const auto& member) {
      if (!member.subject || ++count <= kMostMembers) return false;
      binding.leaveOut(member.subject, reason);
      return true;
    };
    // Constants come last, since some call the methods.
    std::erase_if(type.methods, isSurplus);
    std::erase_if(type.constants, isSurplus);
  }
}

/// Reports a declaration that the reader left out, if it belongs to something that is bound.
void report(const api::Skip& skip, Assembly& assembly) {
  if (skip.parent != nullptr ? !assembly.context.hasOwnClass(skip.parent) : !skip.isRoot) return;
  const config::Rule rule = assembly.rules().of(skip);
  assembly.binding.add({.name = skip.qualifiedName,
                        .kind = skip.kind,
                        .signature = skip.signature,
                        .location = fmt::format("{}:{}", skip.location.file, skip.location.line),
                        .reason = rule.skip.value_or(false)
                                      ? rules::skippedBy(rule)
                                      : binding::capitalised(skip.reason) + "."});
}

}  // namespace

binding::Binding planMembers(const types::Context& context, const config::Config& config,
                             const std::vector<JavaSource>& sources,
                             const api::natives::Natives& natives) {
  const api::Api& api = context.api();
  Assembly assembly(context, config);
  for (const api::Record* record : context.selection.skipped) {
    assembly.isSkipped(assembly.rules().of(*record), assembly.subject(*record, "class"));
  }
  addEmptyClasses(assembly);
  addInheritedClasses(assembly);
  markDeclaredClasses(assembly, natives);
  addDescriptors(assembly);
  addThrowables(assembly);
  addGauge(assembly);
  adoptPreset(assembly);
  planEnums(assembly);
  if (!natives.areWholeApi) planDeclarations(assembly);
  relateToInherited(assembly);
  assembly.binding.hasNameTable = config.hasNameTable;
  if (!config.hasNameTable) {
    preferWritableAccessors(assembly.binding);
    subordinateProposals(assembly.binding, assembly.proposals);
    addEquality(assembly);
    addEnumIntegers(assembly);
  }
  limitClassSizes(assembly.binding);
  planNatives(assembly, natives);
  for (std::size_t i = 0; !natives.areWholeApi && i < api.skips.size(); ++i)
    report(api.skips[i], assembly);
  assembly.binding.handWrittenFiles = binding::mapped(sources, &JavaSource::file);
  binding::append(assembly.binding.warnings, unmatchedRules(assembly));
  return std::move(assembly.binding);
}

}  // namespace sunda::plan

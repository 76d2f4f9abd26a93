#include "plan/plan.hpp"

#include <fmt/format.h>

#include "binding/text.hpp"
#include "plan/class_size.hpp"
#include "plan/namesakes.hpp"
#include "plan/passes.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

/// Makes the classes of those that no signature uses, which programs cast untyped pointers to.
void planTypedefs(Planner& planner) {
  for (const api::Typedef& alias : planner.api().typedefs) {
    if (planner.rules.of(alias).skip.value_or(false)) continue;
    const bool isTarget = alias.type.is(api::Type::Kind::Void) || alias.type.is(api::Type::Kind::Function);
    try {
      types::resultFor(isTarget ? types::pointerTo(alias.type) : alias.type, {}, planner);
    } catch (const types::Unsupported& unsupported) {
      planner.leaveOut(planner.subject(alias, "class"), fmt::format("It uses {}", unsupported.what()));
    }
  }
}

void reportSkips(Planner& planner) {
  for (const api::Skip& skip : planner.api().skips) {
    if (skip.parent != nullptr ? !planner.classes.contains(skip.parent) : !skip.isRoot) continue;
    const config::Rule rule = planner.rules.of(skip);
    planner.binding().add(
        {.name = skip.qualifiedName,
         .kind = skip.kind,
         .location = fmt::format("{}:{}", skip.location.file, skip.location.line),
         .reason = rule.skip.value_or(false) ? skippedBy(rule) : binding::capitalised(skip.reason) + "."});
  }
}

enum class Namesakes : bool { Keep, Rename };

binding::Binding plan(const api::Api& api, const config::Config& config, Namesakes namesakes) {
  Planner planner(api, config);
  selectTypes(planner);
  nameTypes(planner);
  if (namesakes == Namesakes::Rename) renameNamesakes(planner);
  planHierarchy(planner);
  planEnums(planner);
  planClasses(planner);
  planFreeFunctions(planner);
  planVariables(api.variables, *planner.binding().global, planner);
  planTypedefs(planner);
  limitClassSizes(planner);
  reportSkips(planner);
  planner.binding().warnings = planner.rules.unmatched();
  return std::move(planner.binding());
}

}  // namespace

binding::Binding planBinding(const api::Api& api, const config::Config& config) {
  binding::Binding binding = plan(api, config, Namesakes::Keep);
  if (hidesPackage(binding)) return plan(api, config, Namesakes::Rename);
  return binding;
}

}  // namespace sunda::plan

#include "plan/plan.hpp"

#include <fmt/format.h>

#include "binding/text.hpp"
#include "plan/passes.hpp"

namespace sunda::plan {
namespace {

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

}  // namespace

binding::Binding planBinding(const api::Api& api, const config::Config& config) {
  Planner planner(api, config);
  selectTypes(planner);
  nameTypes(planner);
  planHierarchy(planner);
  planEnums(planner);
  planClasses(planner);
  planFreeFunctions(planner);
  planVariables(api.variables, *planner.binding().global, planner);
  reportSkips(planner);
  planner.binding().warnings = planner.rules.unmatched();
  return std::move(planner.binding());
}

}  // namespace sunda::plan

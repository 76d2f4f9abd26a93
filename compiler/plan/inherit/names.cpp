#include <fmt/format.h>

#include "plan/inherit/parts.hpp"
#include "plan/phases.hpp"
#include "support/error.hpp"

namespace sunda::plan {
namespace {

bool isSkipped(const api::Record* record, rules::Rules& rules) {
  return record != nullptr &&
         (rules.of(*record).skip.value_or(false) || isSkipped(record->parent, rules));
}

bool agree(std::string_view layout, std::string_view other) {
  return layout.starts_with(other) || other.starts_with(layout);
}

}  // namespace

void adoptInherited(api::Api& api, const config::Config& config) {
  if (config.ancestors.empty()) return;
  const types::Inheritance inheritance(config, api);
  rules::Rules rules(config.rules, api);
  for (api::Record& record : api.records) {
    const types::Inheritance::Record* inherited = inheritance.of(record);
    if (inherited == nullptr || isSkipped(&record, rules)) continue;
    record.ownedMemory.isLentToJava |= inherited->facts->isLentToJava;
    if (!record.isComplete || agree(inherited->facts->layout, layoutOf(record, config))) continue;
    throw InputError(fmt::format(
        "{}:{}: '{}' has another size, other fields or other virtual methods here than when {} was "
        "built. Build that binding again, or give this one the same headers and macros.",
        record.location.file, record.location.line, record.qualifiedName,
        inherited->ancestor->package));
  }
  for (api::Enum& enumeration : api.enums) {
    if (const auto* inherited = inheritance.of(enumeration))
      enumeration.isPartial = inherited->isPartial;
  }
  for (const auto& ancestor : config.ancestors)
    alignAliases(api, ancestor->target.types.varyingAliases);
}

void addInheritedNames(const types::Declarations& declarations, binding::Names& names) {
  const types::Inheritance& inheritance = declarations.inheritance();
  for (const api::Record& record : declarations.api().records) {
    const types::Inheritance::Record* inherited = inheritance.of(record);
    if (inherited != nullptr && !isSkipped(&record, declarations.rules()))
      names.classes.emplace(&record, inherited->type);
  }
  for (const api::Enum& enumeration : declarations.api().enums) {
    const types::Inheritance::Enum* inherited = inheritance.of(enumeration);
    if (inherited != nullptr && inherited->type)
      names.enums.emplace(&enumeration, *inherited->type);
  }
}

}  // namespace sunda::plan

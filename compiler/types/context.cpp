#include "types/context.hpp"

#include <fmt/format.h>

#include "types/conversion.hpp"

namespace sunda::types {

Context::Context(const Declarations& declarations, const binding::Selection& selection,
                 const binding::Names& names, const binding::Hierarchy& hierarchy)
    : Declarations(declarations), selection(selection), names(names), hierarchy(hierarchy) {
  std::vector<const api::Record*> records = selection.records;
  for (const api::Record& record : api().records) {
    if (isInherited(record) && hasClass(&record)) records.push_back(&record);
  }
  for (const api::Record* record : records) {
    if (record->templateArguments.empty()) continue;
    const std::string& element = record->templateArguments.front().cpp;
    if (record->templateName == "std::vector") vectors_.emplace(element, record);
    if (!record->isStandard && traits(*record).family == config::Family::Vector) {
      libraryVectors_.emplace(element, record);
    }
  }
}

const java::Type& Context::classOf(const api::Record& record) const {
  const auto found = names.classes.find(&record);
  if (found != names.classes.end()) return found->second;
  for (const api::Record* scope = &record; scope != nullptr; scope = scope->parent) {
    const config::Rule& rule = rules().of(*scope);
    if (rule.skip.value_or(false)) {
      throw Unsupported(
          fmt::format("'{}', which the rule at {} skips.", scope->qualifiedName, rule.place));
    }
  }
  throw Unsupported("'" + record.qualifiedName +
                    "' in a form that Java does not have. Wrap it in a function with other types, "
                    "in a header of your own.");
}

std::optional<java::Type> Context::enumOf(const api::Enum& enumeration) const {
  const auto found = names.enums.find(&enumeration);
  return found == names.enums.end() ? std::nullopt : std::optional(found->second);
}

const api::Record* Context::vectorOf(const api::Type& element) const {
  const auto found = vectors_.find(element.cpp);
  return found == vectors_.end() ? nullptr : found->second;
}

const api::Record* Context::libraryVectorOf(const api::Type& element) const {
  const auto found = libraryVectors_.find(element.cpp);
  return found == libraryVectors_.end() ? nullptr : found->second;
}

}  // namespace sunda::types

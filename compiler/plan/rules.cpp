#include "plan/rules.hpp"

#include <algorithm>

#include "binding/text.hpp"
#include "config/pattern.hpp"

namespace sunda::plan {
namespace {

using config::Rule;

template <auto... Members>
void overlay(Rule& merged, const Rule& rule) {
  ((rule.*Members ? void(merged.*Members = rule.*Members) : void()), ...);
}

void merge(Rule& merged, const Rule& rule) {
  overlay<&Rule::skip, &Rule::rename, &Rule::enumAsInt, &Rule::returns, &Rule::borrows, &Rule::handle,
          &Rule::threadBound, &Rule::family, &Rule::cppMembers, &Rule::javaMembers>(merged, rule);
  if (!rule.instantiate.empty()) merged.instantiate = rule.instantiate;
  if (!rule.takes.empty()) merged.takes = rule.takes;
  if (!rule.keeps.empty()) merged.keeps = rule.keeps;
  if (!rule.transient.empty()) merged.transient = rule.transient;
  // Messages cite the rule that skips, or else the last one.
  if (rule.skip || !merged.skip.value_or(false)) merged.place = rule.place;
}

/// `api::twice` for `api::twice<int>`.
std::string withoutTemplateArguments(const api::Function& function) {
  const std::size_t name = function.qualifiedName.rfind(function.name + "<");
  return function.qualifiedName.substr(0, name == std::string::npos ? name : name + function.name.size());
}

}  // namespace

Rules::Rules(const std::vector<Rule>& rules) : rules_(rules), targets_(rules.size()) {
  for (const Rule& rule : rules) {
    matched_.emplace_back(rule.match.size(), false);
    std::ranges::copy(rule.keeps, std::back_inserter(unknownParameters_.emplace_back(rule.takes)));
    std::ranges::copy(rule.transient, std::back_inserter(unknownParameters_.back()));
  }
}

Rule Rules::of(const api::Declaration& declaration) { return merged({declaration.qualifiedName}, kOther); }

Rule Rules::of(const api::Skip& skip) { return merged({skip.qualifiedName}, kOther | kFunction | kClass | kInstance); }

Rule Rules::of(const api::Function& function) {
  if (rules_.empty()) return {};
  std::vector<std::string> types;
  types.reserve(function.parameters.size());
  for (const api::Parameter& parameter : function.parameters) types.push_back(parameter.type.written);
  std::vector<std::string> names{function.qualifiedName, function.qualifiedName + "(" + binding::join(types) + ")"};
  if (function.isConst) names.push_back(names.back() + " const");
  if (!function.templateArguments.empty()) names.push_back(withoutTemplateArguments(function));
  if (function.parent != nullptr && !function.parent->templateName.empty()) {
    names.push_back(function.parent->templateName + "::" + function.name);
  }
  return merged(names, kFunction, &function);
}

const Rule& Rules::of(const api::Record& record) {
  if (const auto found = records_.find(&record); found != records_.end()) return found->second;
  std::vector<std::string> names{record.qualifiedName};
  if (!record.templateName.empty()) names.push_back(record.templateName);
  for (const api::Declaration& alias : record.aliases) names.push_back(alias.qualifiedName);
  return records_[&record] = merged(names, record.templateName.empty() ? kClass : kClass | kInstance);
}

Rule Rules::merged(const std::vector<std::string>& names, unsigned target, const api::Function* function) {
  Rule result;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    bool applies = false;
    for (std::size_t j = 0; j < rules_[i].match.size(); ++j) {
      const auto isMatch = [&](const std::string& name) { return config::matches(rules_[i].match[j], name); };
      if (std::ranges::any_of(names, isMatch)) applies = matched_[i][j] = true;
    }
    if (!applies) continue;
    merge(result, rules_[i]);
    targets_[i] |= target;
    for (std::size_t index = 0; function != nullptr && index < function->parameters.size(); ++index) {
      std::erase_if(unknownParameters_[i],
                    [&](const std::string& name) { return namesParameter(name, *function, index); });
    }
  }
  return result;
}

std::vector<std::string> Rules::unmatched() const {
  std::vector<std::string> messages;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    for (std::size_t j = 0; j < rules_[i].match.size(); ++j) {
      if (matched_[i][j]) continue;
      messages.push_back(rules_[i].place + ": '" + rules_[i].match[j] +
                         "' matches nothing. Give the name with its namespaces, as report.json has it, or remove it.");
    }
    if (targets_[i] == 0) continue;
    reportIdleKeys(i, messages);
    for (const std::string& name : unknownParameters_[i]) {
      messages.push_back(rules_[i].place + ": no function that this rule matches has a parameter '" + name +
                         "'. Use the name that the header gives it, or arg0 for the first.");
    }
  }
  return messages;
}

void Rules::reportIdleKeys(std::size_t index, std::vector<std::string>& messages) const {
  const Rule& rule = rules_[index];
  const auto require = [&](bool isSet, const std::string& key, unsigned targets, const std::string& what) {
    if (isSet && (targets_[index] & targets) == 0) {
      messages.push_back(rule.place + ": `" + key + "` is for " + what +
                         ", and this rule matches none. Correct its `match`.");
    }
  };
  require(rule.returns.has_value(), "returns", kFunction | kOther, "functions and fields");
  require(rule.enumAsInt.has_value(), "enum", kOther, "enums");
  require(rule.borrows.has_value(), "borrows", kClass, "classes");
  require(rule.handle.has_value(), "handle", kClass, "classes");
  require(rule.threadBound.has_value(), "thread-bound", kClass, "classes");
  require(rule.cppMembers.has_value(), "cpp-members", kClass, "classes");
  require(rule.javaMembers.has_value(), "java-members", kClass, "classes");
  const bool isText = rule.family == config::Family::StringView;
  require(rule.family.has_value(), "family", isText ? kClass : kInstance, isText ? "classes" : "class templates");
}

bool namesParameter(const std::string& name, const api::Function& function, std::size_t index) {
  return name == "*" || name == function.parameters[index].name || name == "arg" + std::to_string(index);
}

std::string skippedBy(const Rule& rule) {
  return "The rule at " + rule.place + " skips it. Remove that rule to bind it.";
}

}  // namespace sunda::plan

#include "config/inherited_rules.hpp"

#include <llvm/ADT/STLExtras.h>

#include "config/pattern.hpp"
#include "config/rule_keys.hpp"

namespace sunda::config {
namespace {

/// These add to one binding, and would add the same again to the next.
bool staysBehind(const RuleKey& key) {
  return std::holds_alternative<value::File>(key.type) ||
         llvm::is_contained({"instantiate", "instantiate-each", "hidden", "extends", "define", "lines", "java-text"},
                            key.name);
}

template <class Type>
manifest::Texts textsOf(const Type& type, const Rule& rule) {
  const auto& value = rule.*type.member;
  if constexpr (requires { type.choices; }) {
    return {llvm::find_if(type.choices, [&](const auto& each) { return each.second == value; })->first};
  } else if constexpr (std::is_same_v<Type, value::Flag>) {
    return {*value ? "true" : "false"};
  } else if constexpr (requires { value.has_value(); }) {
    return {std::string(*value)};
  } else {
    return value;
  }
}

template <class Type>
void assign(const Type& type, const manifest::Texts& texts, Rule& rule) {
  auto& value = rule.*type.member;
  if constexpr (requires { type.choices; }) {
    for (const auto& [name, choice] : type.choices) {
      if (name == texts.front()) value = choice;
    }
  } else if constexpr (std::is_same_v<Type, value::Flag>) {
    value = texts.front() == "true";
  } else if constexpr (requires { value.has_value(); }) {
    value = texts.front();
  } else {
    value = texts;
  }
}

/// The manifest has that name anyway, and a rule would have the later build read the instance.
bool onlyNamesInstances(const manifest::Rule& rule) {
  return rule.size() == 2 && rule.contains("rename") && llvm::all_of(rule.at("match"), [](const std::string& each) {
           return each.ends_with('>') && !hasWildcard(each);
         });
}

}  // namespace

std::vector<manifest::Rule> rulesToHandOn(const std::vector<Rule>& rules) {
  std::vector<manifest::Rule> all;
  for (const Rule& rule : rules) {
    if (rule.isInherited) continue;
    manifest::Rule values;
    bool setsAny = false;
    for (const RuleKey& key : ruleKeys()) {
      if (staysBehind(key) || !key.isSetIn(rule)) continue;
      values[std::string(key.name)] = std::visit([&](const auto& type) { return textsOf(type, rule); }, key.type);
      setsAny |= !key.selects;
    }
    if (setsAny && values.contains("match") && !onlyNamesInstances(values)) all.push_back(std::move(values));
  }
  return all;
}

std::vector<Rule> inheritedRules(const Ancestor& ancestor) {
  std::vector<Rule> rules;
  for (const manifest::Rule& values : ancestor.target.rules) {
    Rule rule{.place = ancestor.package + ".jar", .isInherited = true};
    std::size_t settings = 0;
    for (const RuleKey& key : ruleKeys()) {
      const auto found = values.find(std::string(key.name));
      if (found == values.end() || found->second.empty()) continue;
      std::visit([&](const auto& type) { assign(type, found->second, rule); }, key.type);
      settings += key.selects ? 0 : 1;
    }
    // Beside these, `skip` says that Java has the type in another form.
    const bool isMapping = !rule.pointerTypes.empty() || !rule.valueTypes.empty() || !rule.annotations.empty();
    if (rule.skip && settings > 1 && !isMapping) {
      rules.push_back({.place = rule.place,
                       .isInherited = true,
                       .match = rule.match,
                       .derivedFrom = rule.derivedFrom,
                       .skip = std::exchange(rule.skip, std::nullopt)});
    }
    rules.push_back(std::move(rule));
  }
  return rules;
}

}  // namespace sunda::config

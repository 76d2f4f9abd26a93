#include "rules/rules.hpp"

#include <llvm/ADT/StringExtras.h>

#include <algorithm>

#include "config/new_name.hpp"
#include "config/pattern.hpp"
#include "config/rule_keys.hpp"
#include "support/error.hpp"

namespace sunda::rules {
namespace {

using config::kClass;
using config::kFunction;
using config::kOtherDeclaration;
using config::kTemplateInstance;
using config::Rule;

bool isAlias(std::string_view name, const api::Record* record) {
  return record != nullptr && std::ranges::count(record->aliases, name, &api::Declaration::qualifiedName) > 0;
}

/// `api::twice` for `api::twice<int>`.
std::string withoutTemplateArguments(const api::Function& function) {
  const std::size_t name = function.qualifiedName.rfind(function.name + "<");
  return function.qualifiedName.substr(0, name == std::string::npos ? name : name + function.name.size());
}

}  // namespace

Rules::Rules(const std::vector<Rule>& rules, const api::Api& api) : rules_(rules), api_(api), targets_(rules.size()) {
  for (const auto& [text, type] : api.namedTypes) {
    const bool isFunctionPointer = type.is(api::Type::Kind::Pointer) && type.target().is(api::Type::Kind::Function);
    spellings_.emplace(isFunctionPointer ? type.target().cpp : type.cpp, text);
  }
  for (const Rule& rule : rules) {
    for (std::size_t i = 0; i < rule.match.size(); ++i) {
      const Pattern pattern{matched_.size(), i};
      if (config::hasWildcard(rule.match[i])) {
        wild_.push_back(pattern);
      } else {
        exact_.emplace(config::normalised(rule.match[i]), pattern);
      }
    }
    matched_.emplace_back(rule.match.size(), false);
    std::vector<std::string>& parameters = unknownParameters_.emplace_back();
    for (const auto* names :
         {&rule.takes, &rule.keeps, &rule.transient, &rule.destroys, &rule.invalidates, &rule.notNull})
      std::ranges::remove_copy(*names, std::back_inserter(parameters), "this");
    for (const llvm::StringRef length : rule.lengths) {
      const llvm::StringRef subject = length.split(':').first.trim();
      if (subject != "result") parameters.push_back(subject.str());
    }
  }
}

Rule Rules::of(const api::Declaration& declaration) {
  return merged({declaration.qualifiedName}, kOtherDeclaration, declaration.isRoot);
}

Rule Rules::of(const api::Skip& skip) {
  return merged({skip.qualifiedName}, kOtherDeclaration | kFunction | kClass | kTemplateInstance, skip.isRoot);
}

Rule Rules::of(const api::Function& function) {
  if (rules_.empty()) return {};
  std::vector<std::string> types;
  types.reserve(function.parameters.size());
  for (const api::Parameter& parameter : function.parameters) types.push_back(parameter.type.written);
  std::vector<std::string> names{function.qualifiedName, function.qualifiedName + "(" + llvm::join(types, ", ") + ")"};
  if (function.isConst) names.push_back(names.back() + " const");
  if (!function.isMacro && !function.forwardsTo.empty()) {
    // An object-like macro is the function itself.
    names.insert(names.end(), {function.forwardsTo, function.forwardsTo + "(" + llvm::join(types, ", ") + ")"});
  }
  if (!function.templateArguments.empty()) {
    std::vector<std::string> arguments;
    arguments.reserve(function.templateArguments.size());
    for (const api::Type& argument : function.templateArguments) arguments.push_back(argument.written);
    names.push_back(withoutTemplateArguments(function));
    names.push_back(names.back() + "<" + llvm::join(arguments, ", ") + ">");
    names.push_back(names.back() + "(" + llvm::join(types, ", ") + ")");
  }
  if (function.parent != nullptr && !function.parent->templateName.empty()) {
    names.push_back(function.parent->templateName + "::" + function.name);
    for (const std::string& scope : spellingsOf(function.parent->type)) names.push_back(scope + "::" + function.name);
  }
  return merged(names, kFunction, function.isRoot, &function);
}

const Rule& Rules::of(const api::Record& record) {
  if (const auto found = records_.find(&record); found != records_.end()) return found->second;
  return records_[&record] = merged(namesOf(record), record.templateName.empty() ? kClass : kClass | kTemplateInstance,
                                    record.isRoot, nullptr, &record);
}

Rule Rules::ofFunctionType(const api::Type& function) {
  return merged(spellingsOf(function), kOtherDeclaration, /*isRoot=*/false);
}

const api::Type* Rules::substituteFor(const api::Record& record) {
  const Rule& rule = of(record);
  if (!rule.crossesAs) return nullptr;
  const api::Type& substitute = typeNamed(*rule.crossesAs, rule);
  // A rule may cover the substitute too, but a chain of them could be endless.
  const api::Record* other = substitute.record;
  if (other == &record) return nullptr;
  if (other != nullptr && of(*other).crossesAs.value_or(*rule.crossesAs) != *rule.crossesAs) {
    throw InputError(rule.place + ": '" + *rule.crossesAs +
                     "' has an `as` of its own. Name the type that Java should see.");
  }
  return &substitute;
}

const api::Type& Rules::typeNamed(const std::string& text, const Rule& rule) const {
  const auto found = api_.namedTypes.find(text);
  if (found == api_.namedTypes.end()) {
    throw InputError(rule.place + ": '" + text + "' is not a C++ type. Write it with every name fully qualified.");
  }
  return found->second;
}

std::vector<std::string> Rules::spellingsOf(const api::Type& type) const {
  std::vector<std::string> texts;
  for (auto [each, end] = spellings_.equal_range(type.cpp); each != end; ++each) texts.push_back(each->second);
  std::ranges::sort(texts);
  return texts;
}

std::vector<std::string> Rules::namesOf(const api::Record& record) const {
  std::vector<std::string> names{record.qualifiedName};
  if (!record.templateName.empty()) names.push_back(record.templateName);
  for (const api::Declaration& alias : record.aliases) names.push_back(alias.qualifiedName);
  std::ranges::move(spellingsOf(record.type), std::back_inserter(names));
  return names;
}

bool Rules::hasBase(const api::Record& record, const std::vector<std::string>& patterns) const {
  return std::ranges::any_of(record.bases, [&](const api::Base& base) {
    for (const std::string& name : namesOf(*base.record)) {
      if (std::ranges::any_of(patterns, [&](const std::string& pattern) { return config::matches(pattern, name); }))
        return true;
    }
    return hasBase(*base.record, patterns);
  });
}

std::map<Rules::Pattern, std::string_view> Rules::matching(const std::vector<std::string>& names) const {
  std::map<Pattern, std::string_view> found;
  for (const std::string& name : names) {
    for (auto [each, end] = exact_.equal_range(config::normalised(name)); each != end; ++each)
      found.emplace(each->second, name);
    for (const Pattern& pattern : wild_) {
      if (config::matches(rules_[pattern.rule].match[pattern.index], name)) found.emplace(pattern, name);
    }
  }
  return found;
}

Rule Rules::merged(const std::vector<std::string>& names, unsigned target, bool isRoot, const api::Function* function,
                   const api::Record* record) {
  Rule result;
  for (const auto& [pattern, matchedName] : matching(names)) {
    const std::size_t i = pattern.rule;
    const Rule& rule = rules_[i];
    if (!rule.derivedFrom.empty() && (record == nullptr || !hasBase(*record, rule.derivedFrom))) continue;
    // What an earlier binding left out may be just what this one is for.
    if (rule.isInherited && rule.skip && isRoot) continue;
    // To skip a namespace is not to skip whatever it has an alias of.
    if (rule.skip.value_or(false) && config::hasWildcard(rule.match[pattern.index]) && isAlias(matchedName, record))
      continue;
    matched_[i][pattern.index] = true;
    config::overlay(result, rule);
    if (rule.rename)
      result.rename =
          config::withWildcard(*rule.rename, config::firstWildcardText(rule.match[pattern.index], matchedName));
    targets_[i] |= target;
    for (std::size_t index = 0; function != nullptr && index < function->parameters.size(); ++index) {
      std::erase_if(unknownParameters_[i],
                    [&](const std::string& name) { return namesParameter(name, *function, index); });
    }
  }
  return result;
}

std::vector<std::string> Rules::unmatched(bool areResolved) const {
  std::vector<std::string> messages;
  for (std::size_t i = 0; i < rules_.size(); ++i) {
    if (rules_[i].isInherited) continue;
    const bool isWritten = !areResolved || (!rules_[i].place.empty() && config::hasWildcard(rules_[i].match.front()));
    for (std::size_t j = 0; isWritten && j < rules_[i].match.size(); ++j) {
      const auto isNamed = [&](const std::string& name) { return config::matches(rules_[i].match[j], name); };
      if (matched_[i][j] || std::ranges::any_of(api_.skippedInitializers, isNamed)) continue;
      const std::string bases =
          rules_[i].derivedFrom.empty() ? "" : " that is derived from " + llvm::join(rules_[i].derivedFrom, " or ");
      messages.push_back(rules_[i].place + ": '" + rules_[i].match[j] + "' matches nothing" + bases +
                         ". Give the name with its namespaces, as report.json has it, or remove it.");
    }
    if (targets_[i] == 0) continue;
    if (!areResolved) std::ranges::move(config::idleKeyWarnings(rules_[i], targets_[i]), std::back_inserter(messages));
    for (const std::string& name : unknownParameters_[i]) {
      messages.push_back(rules_[i].place + ": no function that this rule matches has a parameter '" + name +
                         "'. Use the name that the header gives it, or arg0 for the first.");
    }
  }
  return messages;
}

bool namesParameter(const std::string& name, const api::Function& function, std::size_t index) {
  return name == "*" || name == function.parameters[index].name || name == "arg" + std::to_string(index);
}

std::string skippedBy(const Rule& rule) {
  return "The rule at " + rule.place + " skips it. Remove that rule to bind it.";
}

}  // namespace sunda::rules

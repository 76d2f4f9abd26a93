#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "api/api.hpp"
#include "config/config.hpp"

namespace sunda::rules {

/// What the `[[rule]]`s of sunda.toml say of each declaration: all that match it, merged into one.
class Rules {
 public:
  Rules(const std::vector<config::Rule>& rules, const api::Api& api);

  config::Rule of(const api::Declaration& declaration);
  /// A function also matches with its parameter types: `api::Till::ring(int)`.
  config::Rule of(const api::Function& function);
  /// An instance also matches by its template's name.
  const config::Rule& of(const api::Record& record);
  config::Rule of(const api::Skip& skip);
  /// By the pointer type that a rule names.
  config::Rule ofFunctionType(const api::Type& function);
  /// The type that `as` names, or null. Throws InputError if it is no type.
  const api::Type* substituteFor(const api::Record& record);
  /// A type that one of the rule's keys names. Throws InputError if it is no type.
  [[nodiscard]] const api::Type& typeNamed(const std::string& text, const config::Rule& rule) const;

  /// A message for each pattern, and each parameter name, that has matched nothing. Of rules that `areResolved`, only
  /// the patterns with wildcards count.
  [[nodiscard]] std::vector<std::string> unmatched(bool areResolved = false) const;

 private:
  struct Pattern {
    std::size_t rule;
    std::size_t index;  ///< In its `match`.

    auto operator<=>(const Pattern&) const = default;
  };

  [[nodiscard]] std::vector<std::string> namesOf(const api::Record& record) const;
  [[nodiscard]] std::vector<std::string> spellingsOf(const api::Type& type) const;
  [[nodiscard]] bool hasBase(const api::Record& record, const std::vector<std::string>& patterns) const;
  /// Each pattern that covers one of the names, in the order of the rules, with that name.
  [[nodiscard]] std::map<Pattern, std::string_view> matching(const std::vector<std::string>& names) const;
  config::Rule merged(const std::vector<std::string>& names, unsigned target, bool isRoot,
                      const api::Function* function = nullptr, const api::Record* record = nullptr);

  const std::vector<config::Rule>& rules_;
  const api::Api& api_;
  std::unordered_multimap<std::string, Pattern> exact_;  ///< By their normalised text.
  std::vector<Pattern> wild_;
  std::unordered_multimap<std::string, std::string> spellings_;  ///< How the rules write a type, by its `cpp`.
  std::vector<std::vector<bool>> matched_;
  std::vector<unsigned> targets_;  ///< What each rule has matched, as bits of config::DeclarationKind.
  /// For each rule, the names in `takes`, `keeps` and `transient` that no function has had.
  std::vector<std::vector<std::string>> unknownParameters_;
  std::unordered_map<const api::Record*, config::Rule> records_;
};

/// Whether a name in `takes`, `keeps` or `transient` stands for the parameter at this index.
bool namesParameter(const std::string& name, const api::Function& function, std::size_t index);

/// The reason for a declaration that a rule leaves out.
std::string skippedBy(const config::Rule& rule);

}  // namespace sunda::rules

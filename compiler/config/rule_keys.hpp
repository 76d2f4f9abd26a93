#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "config/config.hpp"
#include "config/values.hpp"

/// The keys of a `[[rule]]`. One table drives their loading, merging, hashing and messages, so a new key is a member of
/// Rule, a row in rule_keys.cpp and a row in docs/configuration.md.
namespace sunda::config {

/// The kinds of declaration that a rule can match, as bits.
enum DeclarationKind : std::uint8_t { kOtherDeclaration = 1, kFunction = 2, kClass = 4, kTemplateInstance = 8 };

/// What a key has an effect on.
struct AppliesTo {
  unsigned kinds;
  std::string_view words;  ///< For messages: `functions and fields`.
};

/// Of the keys that only JavaCPP's profile gives a meaning.
inline constexpr AppliesTo inProfile{kOtherDeclaration | kFunction | kClass | kTemplateInstance, "JavaCPP's profile"};

/// The words that a key may be set to, with their meanings.
template <class T>
using Choices = std::vector<std::pair<std::string, T>>;

/// The types of value. Each says which member of Rule holds it.
namespace value {

struct Flag {
  std::optional<bool> Rule::* member;
};

struct Text {
  std::optional<std::string> Rule::* member;
  Problem (*check)(std::string_view) = nullptr;
};

struct Texts {
  std::vector<std::string> Rule::* member;
};

/// A file that must exist. Its content counts as a part of the rule.
struct File {
  std::optional<std::filesystem::path> Rule::* member;
};

template <class Enum>
struct Choice {
  std::optional<Enum> Rule::* member;
  Choices<Enum> choices;
};

}  // namespace value

struct RuleKey {
  std::string_view name;
  std::variant<value::Flag, value::Text, value::Texts, value::File, value::Choice<EnumForm>, value::Choice<Returns>,
               value::Choice<Family>>
      type;
  AppliesTo appliesTo;
  std::string_view help;  ///< Completes "It ...".
  /// It chooses what the rule matches, and says nothing about those declarations.
  bool selects = false;
  /// For a key with a value that applies to other things than the rest do.
  std::optional<AppliesTo> (*exception)(const Rule&) = nullptr;

  [[nodiscard]] bool isSetIn(const Rule& rule) const;
};

std::span<const RuleKey> ruleKeys();

/// Copies what `rule` says about a declaration over what earlier rules said.
void overlay(Rule& merged, const Rule& rule);

/// A digest of the rule's keys, of the files that they name, and of its place, which messages and the report cite.
/// `spell` gives the form in which a path or the place counts.
std::string digestRule(const Rule& rule, const std::function<std::string(std::string)>& spell = std::identity());

/// A warning for each of the rule's keys that applies to none of `matchedKinds`.
std::vector<std::string> idleKeyWarnings(const Rule& rule, unsigned matchedKinds);

}  // namespace sunda::config

#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "config/config.hpp"

namespace sunda::profile {

/// A name in a rule's `match`, as JavaCPP writes them: `port::Crate::load<int>(port::Sack&, int)`.
struct Key {
  std::string text;    ///< All of it, with no backslashes.
  std::string scope;   ///< `port::Crate`
  std::string member;  ///< `load`
  std::optional<std::vector<std::string>> templateArguments;
  std::optional<std::vector<std::string>> parameters;

  /// `port::Crate::load`
  [[nodiscard]] std::string name() const { return scope.empty() ? member : scope + "::" + member; }
  /// `port::Crate::load<int>`. Before parameters, it may be the class of a constructor.
  [[nodiscard]] std::string head() const;
};

Key parseKey(std::string_view pattern);

/// The keys of a rule, without its patterns that have wildcards.
std::vector<Key> keysOf(const config::Rule& rule);

/// The pattern that matches only this name.
std::string patternFor(std::string_view name);

}  // namespace sunda::profile

#pragma once

#include <map>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "config/javacpp.hpp"
#include "profile/keys.hpp"

namespace sunda::profile {

/// One key of one rule.
struct Entry {
  Key key;
  const config::Rule& rule;
  bool isResolved = false;
};

/// What the steps of `resolve` work on.
struct Resolution {
  api::Api& api;
  const config::Config& config;
  config::JavacppInput input;
  std::vector<Entry> entries;
  std::vector<config::Rule> rules;                  ///< The ordinary ones that have come of them.
  std::map<const api::Record*, std::string> texts;  ///< Hand-written members. Null is for the global class.

  /// Null unless the text is a type that Clang knows.
  [[nodiscard]] const api::Type* typeNamed(const std::string& text) const;
  /// Adds the entry's ordinary keys for one declaration. The result lasts until the next is added.
  config::Rule& addRule(const Entry& entry, const std::string& qualifiedName);
  /// Says that a setting of the entry cannot be honoured.
  void refuse(const Entry& entry, const std::string& setting, const std::string& reason);
};

/// lines.cpp: leaves out what is declared on the lines that a rule excludes.
void resolveLines(Resolution& resolution);
/// lines.cpp: renames each function that comes after a macro with the annotation `@Name`.
void resolveNamingMacros(Resolution& resolution);
/// macros.cpp: gives macros the types that the rules list.
void resolveMacros(Resolution& resolution);

}  // namespace sunda::profile

#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "api/api.hpp"
#include "config/config.hpp"

namespace sunda::plan {

/// What the `[[rule]]`s of sunda.toml say of each declaration: all that match it, merged into one.
class Rules {
 public:
  explicit Rules(const std::vector<config::Rule>& rules);

  config::Rule of(const api::Declaration& declaration);
  /// A function also matches with its parameter types: `api::Till::ring(int)`.
  config::Rule of(const api::Function& function);
  /// An instance also matches by its template's name.
  const config::Rule& of(const api::Record& record);
  config::Rule of(const api::Skip& skip);

  /// A message for each pattern, and each parameter name, that has matched nothing.
  [[nodiscard]] std::vector<std::string> unmatched() const;

 private:
  /// What a rule can match, as bits, since some keys are only for some of them.
  enum Target : std::uint8_t { kOther = 1, kFunction = 2, kClass = 4, kInstance = 8 };

  config::Rule merged(const std::vector<std::string>& names, unsigned target, const api::Function* function = nullptr);
  void reportIdleKeys(std::size_t rule, std::vector<std::string>& messages) const;

  const std::vector<config::Rule>& rules_;
  std::vector<std::vector<bool>> matched_;
  std::vector<unsigned> targets_;  ///< What each rule has matched.
  /// For each rule, the names in `takes`, `keeps` and `transient` that no function has had.
  std::vector<std::vector<std::string>> unknownParameters_;
  std::unordered_map<const api::Record*, config::Rule> records_;
};

/// Whether a name in `takes`, `keeps` or `transient` stands for the parameter at this index.
bool namesParameter(const std::string& name, const api::Function& function, std::size_t index);

/// The reason for a declaration that a rule leaves out.
std::string skippedBy(const config::Rule& rule);

}  // namespace sunda::plan

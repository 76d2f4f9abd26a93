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
  config::Rule merged(const std::vector<std::string>& names, const api::Function* function = nullptr);

  const std::vector<config::Rule>& rules_;
  std::vector<std::vector<bool>> matched_;
  /// For each rule, the names in `takes` and `keeps` that no function has had.
  std::vector<std::vector<std::string>> unknownParameters_;
  std::unordered_map<const api::Record*, config::Rule> records_;
};

/// Whether a name in `takes` or `keeps` stands for the parameter at this index.
bool namesParameter(const std::string& name, const api::Function& function, std::size_t index);

/// The reason for a declaration that a rule leaves out.
std::string skippedBy(const config::Rule& rule);

}  // namespace sunda::plan

#pragma once

#include <optional>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "config/config.hpp"

namespace sunda::plan {

/// One entry of a rule's `length`, such as `pixels: width * height * 4 bytes`.
struct LengthRule {
  std::optional<std::size_t> parameter;  ///< Nothing for the result.
  std::optional<api::Extent> extent;     ///< Nothing for `unknown`, or if there is a `method`.
  std::string method;                    ///< `size` in `result: size()`.
};

/// The entries that are about this function. Throws InputError for one that makes no sense.
std::vector<LengthRule> lengthRulesOf(const config::Rule& rule, const api::Function& function);

/// As a rule would write it: `rows * cols`.
std::string describe(const api::Amount& amount, const api::Function& function);
/// The name by which rules and clauses know a parameter.
std::string nameOfParameter(const api::Function& function, std::size_t position);

}  // namespace sunda::plan

#pragma once

#include <cstddef>
#include <string>
#include <tuple>
#include <vector>

#include "config/config.hpp"
#include "driver/installation.hpp"
#include "driver/progress.hpp"
#include "target/target.hpp"

namespace sunda::driver {

struct Summary {
  std::size_t bound = 0;
  std::size_t skipped = 0;
  std::size_t guesses = 0;  ///< Clauses of contracts that have no evidence.
  std::vector<std::string> warnings;
  bool wasUpToDate = false;  ///< Nothing was compiled, and the output folder already held the result.

  static auto fields(auto& self) { return std::tie(self.bound, self.skipped, self.guesses, self.warnings); }
};

/// Builds one jar for these targets, in whatever order, into `config.output`. If it throws, that folder is as it was.
Summary build(const config::Config& config, std::vector<target::Target> targets, const Installation& installation,
              const Progress& progress, const EarlyWarning& warn = nullptr);

}  // namespace sunda::driver

#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

#include "generate.hpp"

/// Runs the compiler from a header to both outputs in this process, with nothing compiled.
namespace sunda::test {

struct Generated {
  api::Products products;
  std::map<std::string, std::string> dumps;  ///< By their files' names.

  /// Every Java file, one after another.
  [[nodiscard]] std::string java() const;
  [[nodiscard]] const std::string& table(std::size_t target = 0) const {
    return products.libraries.at(target).table;
  }
};

/// A judge that builds every thunk, except by the names that it mentions. With `broken` it does not
/// compile, with `missing` it does not link, and with `leaf` it is a leaf.
std::vector<api::Verdict> judgeByName(std::span<const api::Thunk> thunks);

/// Binds a header into the package `demo`. `rules` is text for the end of a sunda.toml.
Generated generateFrom(const std::string& header, const std::string& rules = "",
                       const Judge& judge = judgeByName,
                       const target::Target& target = target::host());

/// The same for several targets, each read with its own triple and no system headers.
Generated generateForTargets(const std::string& header, const std::vector<std::string>& targets,
                             const std::string& rules = "");

}  // namespace sunda::test

#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "config/config.hpp"
#include "driver/installation.hpp"

namespace sunda::driver {

/// The folders that a copy of a project has elsewhere: the project's own, and Sunda's. The cache knows each by a mark
/// and not by its path, so that the copy finds what the original built.
class MovableFolders {
 public:
  MovableFolders() = default;
  MovableFolders(const config::Config& config, const Installation& installation);

  /// Stops marking the folders that these name other than as a path to read: a macro may bring one into the code, and
  /// a variable of the environment names the same folder for a copy.
  void pinThoseNamedIn(const std::vector<std::string>& words);

  /// With a mark in the place of each folder, and of each file of rules, which messages cite from the current folder.
  [[nodiscard]] std::string marked(std::string text) const;
  [[nodiscard]] std::string unmarked(std::string text) const;

  /// Marks the words that are paths, or flags that only say where files are.
  [[nodiscard]] std::vector<std::string> allMarked(const auto& words) const {
    std::vector<std::string> result;
    for (const auto& word : words) result.push_back(markedWord(word));
    return result;
  }

  [[nodiscard]] bool areNamedIn(std::string_view bytes) const;
  /// Whether the path starts in one of the folders, and leaves it by `..`.
  [[nodiscard]] bool areLeftBy(const std::string& path) const;

  [[nodiscard]] const std::vector<std::string>& paths() const { return paths_; }

 private:
  [[nodiscard]] std::string markedWord(const std::string& word) const;

  std::vector<std::string> paths_;
  std::vector<std::string> ruleFiles_;  ///< As a rule's place starts: `sunda.toml:`.
};

}  // namespace sunda::driver

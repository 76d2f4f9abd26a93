#include "driver/movable_folders.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

std::string folderMark(std::size_t index) { return fmt::format("\1folder {}\2", index); }
std::string fileMark(std::size_t index) { return fmt::format("\1file {}\2", index); }

std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + replacement.size())) {
    text.replace(at, part.size(), replacement);
  }
  return text;
}

bool holds(const fs::path& folder, const fs::path& file) {
  return std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// The repository that the project is in, or else the least folder with all its files. Any folder would be correct, but
/// what lies outside it must be at the same path in the copy.
fs::path projectFolder(const config::Config& config) {
  std::vector<fs::path> files{config.file};
  files.insert(files.end(), config.headers.begin(), config.headers.end());
  files.insert(files.end(), config.sources.begin(), config.sources.end());
  std::erase_if(files, [](const fs::path& file) { return !file.is_absolute(); });
  if (files.empty()) return {};

  const fs::path nearest = files.front().parent_path();
  fs::path least;
  for (fs::path folder = nearest; folder.has_relative_path(); folder = folder.parent_path()) {
    if (std::error_code ignored; fs::exists(folder / ".git", ignored)) return folder;
    const auto isHeld = [&](const fs::path& file) { return holds(folder, file); };
    if (least.empty() && std::ranges::all_of(files, isHeld)) least = folder;
  }
  return least.empty() ? nearest : least;
}

}  // namespace

MovableFolders::MovableFolders(const config::Config& config, const Installation& installation) {
  // Sunda's own folder is first, since it may be inside the project's.
  for (const fs::path& folder : {installation.prefix / "share/sunda", projectFolder(config)}) {
    if (folder.has_relative_path()) paths_.push_back(folder);
  }
  for (const config::Rule& rule : config.rules) {
    const std::string file = rule.place.substr(0, rule.place.rfind(':') + 1);
    if (!file.empty() && std::ranges::count(ruleFiles_, file) == 0) ruleFiles_.push_back(file);
  }
}

std::string MovableFolders::marked(std::string text) const {
  for (std::size_t i = 0; i < ruleFiles_.size(); ++i) text = replaced(std::move(text), ruleFiles_[i], fileMark(i));
  text += '/';
  for (std::size_t i = 0; i < paths_.size(); ++i)
    text = replaced(std::move(text), paths_[i] + '/', folderMark(i) + '/');
  text.pop_back();
  return text;
}

std::string MovableFolders::unmarked(std::string text) const {
  for (std::size_t i = 0; i < paths_.size(); ++i) text = replaced(std::move(text), folderMark(i), paths_[i]);
  for (std::size_t i = 0; i < ruleFiles_.size(); ++i) text = replaced(std::move(text), fileMark(i), ruleFiles_[i]);
  return text;
}

bool MovableFolders::areNamedIn(std::string_view bytes) const {
  return std::ranges::any_of(paths_, [&](const std::string& path) { return llvm::StringRef(bytes).contains(path); });
}

bool MovableFolders::areLeftBy(const std::string& path) const {
  return llvm::StringRef(path).contains("/../") && std::ranges::any_of(paths_, [&](const fs::path& folder) {
           return holds(folder, path) && !holds(folder, resolvePath({}, path));
         });
}

}  // namespace sunda::driver

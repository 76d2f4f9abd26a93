#include "driver/movable_folders.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include <algorithm>
#include <array>

#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::array kPathOptions{"", "-I", "-L", "-Wl,-L", "-isystem", "-iquote", "-idirafter", "-fmacro-prefix-map="};

std::string folderMark(std::size_t index) { return fmt::format("\1folder {}\2", index); }
std::string fileMark(std::size_t index) { return fmt::format("\1file {}\2", index); }

/// Whether a path can start here, so that `/app` is not found in `/opt/app`.
bool startsPath(std::string_view text, std::size_t at) {
  return at == 0 || !(llvm::isAlnum(text[at - 1]) || !llvm::isASCII(text[at - 1]) ||
                      llvm::StringRef("/._-+").contains(text[at - 1]));
}

std::string replaced(std::string text, std::string_view part, std::string_view replacement) {
  for (std::size_t at = text.find(part); at != std::string::npos; at = text.find(part, at + 1)) {
    if (startsPath(text, at)) text.replace(at, part.size(), replacement);
  }
  return text;
}

/// The repository that the project is in, or else the least folder with all its files. What lies outside it must be at
/// the same path in the copy.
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
    const auto isHeld = [&](const fs::path& file) { return isBelow(file, folder); };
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

void MovableFolders::pinThoseNamedIn(const std::vector<std::string>& words) {
  const std::string rest = llvm::join(allMarked(words), "\n");
  std::erase_if(paths_, [&](const std::string& path) { return llvm::StringRef(rest).contains(path); });
}

std::string MovableFolders::markedWord(const std::string& word) const {
  const std::string option = word.substr(0, word.find('/'));
  return llvm::is_contained(kPathOptions, option) ? option + marked(word.substr(option.size())) : word;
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
           return isBelow(path, folder) && !isBelow(resolvePath({}, path), folder);
         });
}

}  // namespace sunda::driver

#include "read/roots.hpp"

#include <clang/Basic/SourceManager.h>
#include <clang/Lex/HeaderSearch.h>
#include <clang/Lex/Preprocessor.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "support/files.hpp"

namespace sunda::read {
namespace {

namespace fs = std::filesystem;

/// These belong to the system, even when a library includes them with quotes.
constexpr auto platformHeaders = std::to_array<std::string_view>(
    {"assert",   "complex", "ctype",  "dirent", "dlfcn",  "errno",   "fcntl",   "features", "fenv",   "float",
     "inttypes", "limits",  "locale", "malloc", "math",   "memory",  "pthread", "setjmp",   "signal", "stdarg",
     "stddef",   "stdint",  "stdio",  "stdlib", "string", "strings", "time",    "unistd",   "wchar",  "wctype"});

/// Whether unrelated libraries are installed side by side in this folder.
bool isShared(const fs::path& folder, const clang::HeaderSearch& search) {
  std::error_code ignored;
  const fs::path prefix = folder.parent_path();
  if (folder.filename() == "include" &&
      (fs::exists(prefix / "conda-meta", ignored) || fs::exists(prefix / "lib" / "pkgconfig", ignored))) {
    return true;
  }
  // `-isystem /usr/include/libxml2` names one library's folder; the compiler's own are `include` or a target's.
  const bool looksLikeRoot =
      folder.filename() == "include" || llvm::StringRef(folder.filename().c_str()).contains("-linux-");
  return looksLikeRoot && std::any_of(search.system_dir_begin(), search.system_dir_end(), [&](const auto& directory) {
           return fs::equivalent(directory.getName().str(), folder, ignored);
         });
}

/// The files that belong with one named header.
class Library {
 public:
  Library(clang::FileEntryRef header, const clang::HeaderSearch& search)
      : header_(pathOf(header)), folder_(header_.parent_path()), isShared_(isShared(folder_, search)) {}

  [[nodiscard]] bool owns(const Inclusion& inclusion) const {
    const fs::path file = pathOf(inclusion.file);
    if (!isBelow(file, folder_)) return false;
    if (!isShared_ || isBelow(file, folder_ / header_.stem())) return true;
    if (file.parent_path() != folder_ || llvm::is_contained(platformHeaders, file.stem().string())) return false;
    return !inclusion.isAngled || file.stem().string().starts_with(header_.stem().string());
  }

 private:
  fs::path header_;
  fs::path folder_;
  bool isShared_;
};

}  // namespace

Roots::Roots(const TranslationUnit& unit, std::size_t headerCount, std::size_t extraCount,
             const std::vector<fs::path>& folders, const std::function<bool(const std::string&)>& isInherited)
    : sources_(unit.sources()) {
  std::vector<clang::FileEntryRef> named;
  llvm::DenseMap<const clang::FileEntry*, std::vector<const Inclusion*>> included;
  for (const Inclusion& inclusion : unit.inclusions()) {
    if (inclusion.from == sources_.getMainFileID()) named.push_back(inclusion.file);
    included[sources_.getFileEntryForID(inclusion.from)].push_back(&inclusion);
  }
  const auto headers = llvm::ArrayRef(named).take_back(headerCount + extraCount);
  for (const auto& [index, header] : llvm::enumerate(headers)) headers_.try_emplace(&header.getFileEntry(), index);

  // Headers of one folder mostly include the same files, so those are followed once for all of them.
  llvm::StringMap<llvm::DenseSet<const clang::FileEntry*>> followedByFolder;
  for (const auto& [index, header] : llvm::enumerate(headers.take_front(headerCount))) {
    const Library library(header, unit.preprocessor().getHeaderSearchInfo());
    auto& followed = followedByFolder[fs::path(pathOf(header)).parent_path().string()];
    std::vector<const clang::FileEntry*> pending{&header.getFileEntry()};
    while (!pending.empty()) {
      const clang::FileEntry* file = pending.back();
      pending.pop_back();
      for (const Inclusion* inclusion : included[file]) {
        const clang::FileEntry* next = &inclusion->file.getFileEntry();
        if (followed.contains(next) || !library.owns(*inclusion)) continue;
        followed.insert(next);
        headers_.try_emplace(next, index);
        pending.push_back(next);
      }
    }
  }

  for (const fs::path& folder : folders) {
    for (const Inclusion& inclusion : unit.inclusions()) {
      const clang::FileEntry* file = &inclusion.file.getFileEntry();
      if (!headers_.contains(file) && isBelow(pathOf(inclusion.file), folder)) headers_.try_emplace(file, 0);
    }
  }
  if (!isInherited) return;

  llvm::DenseSet<const clang::FileEntry*> seen;
  for (const clang::FileEntryRef header : headers) seen.insert(&header.getFileEntry());
  for (const Inclusion& inclusion : unit.inclusions()) {
    const clang::FileEntry* file = &inclusion.file.getFileEntry();
    if (headers_.contains(file) && seen.insert(file).second && isInherited(pathOf(inclusion.file)))
      headers_.erase(file);
  }
}

std::optional<std::size_t> Roots::headerOf(clang::SourceLocation location) const {
  if (location.isInvalid()) return std::nullopt;
  const auto found = headers_.find(sources_.getFileEntryForID(sources_.getFileID(sources_.getExpansionLoc(location))));
  return found == headers_.end() ? std::nullopt : std::optional(found->second);
}

void Roots::keepOnly(const TranslationUnit& unit, llvm::function_ref<bool(std::string_view)> isRoot) {
  const auto before = headers_;
  headers_.clear();
  for (const Inclusion& inclusion : unit.inclusions()) {
    const clang::FileEntry* file = &inclusion.file.getFileEntry();
    if (isRoot(pathOf(inclusion.file))) headers_.try_emplace(file, before.lookup(file));
  }
}

std::string pathOf(clang::FileEntryRef file) {
  const fs::path path = fs::absolute(file.getName().str());
  if (!llvm::is_contained(path, "..")) return path.lexically_normal().string();
  // After a symbolic link, only the file system knows where `..` leads.
  std::error_code ignored;
  return (fs::weakly_canonical(path.parent_path(), ignored) / path.filename()).string();
}

}  // namespace sunda::read

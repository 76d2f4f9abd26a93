#pragma once

#include <llvm/ADT/DenseSet.h>

#include <filesystem>
#include <string>
#include <vector>

#include <functional>
#include "read/translation_unit.hpp"

namespace sunda::read {

/// The files whose declarations are all bound, whether or not anything refers to them.
class Roots {
 public:
  /// The main file's last includes are `headerCount` named headers, then `extraCount` hand-written ones.
  Roots(const TranslationUnit& unit, std::size_t headerCount, std::size_t extraCount,
        const std::vector<std::filesystem::path>& folders = {},
        const std::function<bool(const std::string&)>& isInherited = nullptr);

  [[nodiscard]] bool contains(clang::SourceLocation location) const { return headerOf(location).has_value(); }
  [[nodiscard]] bool contains(const clang::FileEntry& file) const { return headers_.contains(&file); }
  /// The index of the header that makes this place a root.
  [[nodiscard]] std::optional<std::size_t> headerOf(clang::SourceLocation location) const;
  /// Makes the included files whose paths `isRoot` accepts the only roots.
  void keepOnly(const TranslationUnit& unit, llvm::function_ref<bool(std::string_view)> isRoot);

 private:
  const clang::SourceManager& sources_;
  llvm::DenseMap<const clang::FileEntry*, std::size_t> headers_;
};

/// An absolute path without `..`.
std::string pathOf(clang::FileEntryRef file);

}  // namespace sunda::read

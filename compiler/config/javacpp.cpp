#include "config/javacpp.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::config {

namespace fs = std::filesystem;

bool isHeader(std::string_view path, std::string_view header) {
  return path.ends_with(header) && (path.size() == header.size() || path[path.size() - header.size() - 1] == '/');
}

std::vector<fs::path> splitClassPath(const fs::path& folder, const std::string& text) {
  std::vector<fs::path> entries;
  for (const llvm::StringRef part : llvm::split(text, ':')) {
    if (part.empty()) continue;
    const fs::path path = resolvePath(folder, part.str());
    const bool isWildcard = path.filename() == "*";
    if (!fs::exists(isWildcard ? path.parent_path() : path)) {
      throw InputError(fmt::format("the class path has {}, which does not exist. Correct or remove it.", part.str()));
    }
    if (!isWildcard) {
      entries.push_back(path);
      continue;
    }
    for (const fs::path& file : entriesOf(path.parent_path())) {
      if (file.extension() == ".jar") entries.push_back(file);
    }
  }
  return entries;
}

}  // namespace sunda::config

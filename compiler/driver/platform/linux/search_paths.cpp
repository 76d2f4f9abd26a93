#include "driver/platform/linux/search_paths.hpp"

#include <glob.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <set>
#include <span>

#include "support/files.hpp"
#include "support/process.hpp"

namespace sunda::driver {

namespace fs = std::filesystem;

namespace {

std::vector<fs::path> filesMatching(const fs::path& pattern) {
  glob_t found{};
  glob(pattern.c_str(), 0, nullptr, &found);
  const std::span names(found.gl_pathv, found.gl_pathc);
  std::vector<fs::path> files(names.begin(), names.end());
  globfree(&found);
  return files;
}

/// Each line of `ld.so.conf` is a folder, or `include` and patterns for more such files.
void readSettings(const fs::path& root, const fs::path& file, std::set<fs::path>& seen,
                  std::vector<fs::path>& folders) {
  if (!seen.insert(file).second) return;
  const auto inRoot = [&](const fs::path& path) {
    return path.is_absolute() ? root / path.relative_path() : file.parent_path() / path;
  };
  const std::string text = tryReadFile(file).value_or("");
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    line = line.split('#').first.trim();
    if (line.starts_with("/")) {
      folders.push_back(inRoot(line.str()));
    } else if (line.consume_front("include")) {
      for (const std::string& pattern : splitFlags(line.str())) {
        for (const fs::path& each : filesMatching(inRoot(pattern))) readSettings(root, each, seen, folders);
      }
    }
  }
}

}  // namespace

std::vector<fs::path> expandRunPath(const std::string& runPath, const fs::path& origin) {
  std::vector<fs::path> folders;
  for (llvm::StringRef folder : llvm::split(runPath, ':')) {
    const bool isRelative = folder.consume_front("$ORIGIN") || folder.consume_front("${ORIGIN}");
    if (isRelative || folder.starts_with("/")) {
      folders.push_back(resolvePath({}, (isRelative ? origin.string() : "") + folder.str()));
    }
  }
  return folders;
}

std::vector<fs::path> configuredFolders(const target::Target& target) {
  std::vector<fs::path> folders;
  const std::string variable = target.sysroot.empty() ? environmentVariable("LD_LIBRARY_PATH") : "";
  for (const llvm::StringRef folder : llvm::split(variable, ':')) {
    if (!folder.empty()) folders.push_back(resolvePath({}, folder.str()));
  }
  const fs::path root = target.sysroot.empty() ? "/" : target.sysroot;
  std::set<fs::path> seen;
  readSettings(root, root / "etc/ld.so.conf", seen, folders);
  return folders;
}

bool isAlwaysSearched(const fs::path& folder) {
  // Debian has a folder for each platform below these, such as x86_64-linux-gnu.
  const bool isPlatforms = llvm::StringRef(folder.filename().native()).contains("-linux-");
  return llvm::is_contained({"/lib", "/lib64", "/usr/lib", "/usr/lib64"},
                            (isPlatforms ? folder.parent_path() : folder).native());
}

}  // namespace sunda::driver

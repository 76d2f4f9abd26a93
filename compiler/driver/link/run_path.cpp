#include "driver/link/run_path.hpp"

#include <llvm/ADT/StringExtras.h>

#include "support/files.hpp"

namespace sunda::driver {

namespace fs = std::filesystem;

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

}  // namespace sunda::driver

#include "driver/publish.hpp"

#include <fmt/format.h>
#include <llvm/ADT/ScopeExit.h>
#include <llvm/ADT/StringExtras.h>
#include <unistd.h>

#include <algorithm>
#include <set>

#include "support/error.hpp"
#include "support/files.hpp"
#include "support/folder_lock.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

using Names = std::set<std::string>;

/// The files that Sunda wrote, which are the only ones that it may replace or remove.
Names readOwnedFiles(const fs::path& list) {
  Names names;
  const std::string text = tryReadFile(list).value_or("");
  for (const llvm::StringRef line : llvm::split(text, '\n')) {
    if (!line.empty() && !line.starts_with("/") && !line.contains("..")) names.emplace(line);
  }
  return names;
}

void writeOwnedFiles(const fs::path& list, const Names& names) { writeFile(list, llvm::join(names, "\n") + '\n'); }

void removeWithEmptyFolders(const fs::path& folder, const fs::path& name) {
  std::error_code ignored;
  fs::remove(folder / name, ignored);
  for (fs::path parent = name.parent_path(); !parent.empty(); parent = parent.parent_path()) {
    if (rmdir((folder / parent).c_str()) != 0) break;
  }
}

bool update(const FileTree& files, const fs::path& folder) {
  const fs::path list = folder / ".sunda/files";
  const fs::path staging = folder / ".sunda/staging";
  fs::remove_all(staging);  // A build that was killed leaves it.
  const Names owned = readOwnedFiles(list);
  Names names;
  std::vector<std::string> changed;
  for (const auto& [name, bytes] : files) {
    names.insert(name);
    if (tryReadFile(folder / name) == bytes) continue;
    if (!owned.contains(name) && fs::exists(fs::symlink_status(folder / name))) {
      throw InputError(
          fmt::format("{}: Sunda did not write this file, and will not replace it. Move it away, or "
                      "choose another output folder with -o.",
                      displayPath(folder / name)));
    }
    changed.push_back(name);
  }
  if (changed.empty() && names == owned) return false;

  // Whatever can fail or take time comes before the first change that a user could see.
  const llvm::scope_exit removeStaging([&] {
    std::error_code ignored;
    fs::remove_all(staging, ignored);
  });
  for (const std::string& name : changed) writeFile(staging / name, files.at(name));
  for (const std::string& name : changed) fs::create_directories((folder / name).parent_path());
  Names oldAndNew = owned;
  oldAndNew.insert(names.begin(), names.end());
  writeOwnedFiles(staging / "meanwhile", oldAndNew);
  writeOwnedFiles(staging / "afterwards", names);
  fs::rename(staging / "meanwhile", list);

  // The jars go last, so that programs run on the old ones until all else is in place.
  std::ranges::stable_partition(changed, [](const std::string& name) { return !name.ends_with(".jar"); });
  for (const std::string& name : changed) fs::rename(staging / name, folder / name);
  for (const std::string& name : owned) {
    if (!names.contains(name)) removeWithEmptyFolders(folder, name);
  }
  fs::rename(staging / "afterwards", list);
  return true;
}

}  // namespace

bool publish(const FileTree& files, const fs::path& folder) {
  try {
    fs::create_directories(folder);
    const FolderLock lock(folder);
    return update(files, folder);
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("{}: cannot be written: {}. Choose another output folder with -o.",
                                 displayPath(error.path2().empty() ? error.path1() : error.path2()),
                                 error.code().message()));
  }
}

}  // namespace sunda::driver

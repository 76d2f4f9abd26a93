#include "driver/publish.hpp"

#include <fmt/format.h>
#include <llvm/ADT/ScopeExit.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "driver/written_files.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/folder_lock.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

void removeWithEmptyFolders(const fs::path& folder, const fs::path& name) {
  std::error_code ignored;
  fs::remove(folder / name, ignored);
  for (fs::path parent = name.parent_path(); !parent.empty(); parent = parent.parent_path()) {
    if (rmdir((folder / parent).c_str()) != 0) break;
  }
}

/// One change of an output folder, from what earlier builds wrote there to a new output.
class Update {
 public:
  Update(const Output& output, fs::path folder)
      : output_(output), folder_(std::move(folder)), earlier_(readWrittenFiles(list_)) {
    for (const auto& [name, bytes] : output.files) digests_[name] = digestBytes(bytes);
    for (const auto& [name, jar] : output.inheritedJars) {
      if (std::error_code absent; !fs::equivalent(jar, folder_ / name, absent)) copies_[name] = jar;
    }
    for (const auto& [name, file] : copies_) digests_[name] = digestFile(file);
    for (const auto& [name, digest] : digests_) next_.insert({name, digest, output.package, settings_});
    for (const WrittenFile& file : earlier_) {
      earlierDigests_[file.name].insert(file.digest);
      if (digests_.contains(file.name)) continue;
      if (isAnotherBindings(file) || output.inheritedJars.contains(file.name)) {
        next_.insert(file);
      } else {
        obsolete_.insert(file.name);
      }
    }
  }

  bool run(std::vector<std::string>& warnings) const {
    fs::remove_all(staging_);  // A build that was killed leaves it.
    std::vector<std::string> changed = changedFiles();
    if (changed.empty() && next_ == earlier_) return false;

    // Whatever can fail or take time comes before the first change that a user could see.
    const llvm::scope_exit removeStaging([&] {
      std::error_code ignored;
      fs::remove_all(staging_, ignored);
    });
    stage(changed);
    for (const std::string& name : changed) keepIfEdited(name, warnings);
    for (const std::string& name : obsolete_) keepIfEdited(name, warnings);
    fs::rename(staging_ / "meanwhile", list_);

    // The jars go last, so that programs run on the old ones until all else is in place.
    std::ranges::stable_partition(changed, [](const std::string& name) { return !name.ends_with(".jar"); });
    for (const std::string& name : changed) fs::rename(staging_ / name, folder_ / name);
    for (const std::string& name : obsolete_) removeWithEmptyFolders(folder_, name);
    fs::rename(staging_ / "afterwards", list_);
    warnOfOtherBindings(warnings);
    return !changed.empty() || !obsolete_.empty();
  }

 private:
  /// A binding is there for as long as its jar is.
  [[nodiscard]] bool isAnotherBindings(const WrittenFile& file) const {
    if (file.package.empty()) return !earlier_.contains({.name = jarName(output_.package)});
    const bool isOurs = file.package == output_.package || (!settings_.empty() && file.settings == settings_);
    return !isOurs && fs::exists(folder_ / jarName(file.package));
  }

  [[nodiscard]] std::vector<std::string> changedFiles() const {
    std::vector<std::string> changed;
    for (const auto& [name, digest] : digests_) {
      if (digestFile(folder_ / name) == digest) continue;
      if (!earlierDigests_.contains(name) && fs::exists(fs::symlink_status(folder_ / name))) {
        throw InputError(
            fmt::format("{}: Sunda did not write this file, and will not replace it. Move it away, or "
                        "choose another output folder with -o.",
                        displayPath(folder_ / name)));
      }
      changed.push_back(name);
    }
    return changed;
  }

  void stage(const std::vector<std::string>& changed) const {
    for (const std::string& name : changed) {
      if (const auto file = output_.files.find(name); file != output_.files.end()) {
        writeFile(staging_ / name, file->second);
      } else {
        fs::create_directories((staging_ / name).parent_path());
        fs::copy_file(copies_.at(name), staging_ / name);
      }
    }
    for (const std::string& name : changed) fs::create_directories((folder_ / name).parent_path());
    WrittenFiles both = earlier_;
    both.insert(next_.begin(), next_.end());
    writeWrittenFiles(staging_ / "meanwhile", both);
    writeWrittenFiles(staging_ / "afterwards", next_);
  }

  void keepIfEdited(const std::string& name, std::vector<std::string>& warnings) const {
    const fs::path file = folder_ / name;
    if (!fs::is_regular_file(file)) return;
    const std::set<std::string>& written = earlierDigests_.at(name);
    if (written.contains("") || written.contains(digestFile(file))) return;
    // With this ending, no build of the user's takes it for a source or a jar.
    fs::path copy;
    for (int number = 1; copy.empty() || fs::exists(copy); ++number) {
      copy = folder_ / "edited" / fmt::format("{}.{}", name, number);
    }
    fs::create_directories(copy.parent_path());
    fs::copy_file(file, copy);
    warnings.push_back(fmt::format(
        "{} was changed since Sunda wrote it, and is now in {}. A build replaces its files, so put Java of your own in "
        "java-members or java-sources.",
        displayPath(file), displayPath(copy)));
  }

  void warnOfOtherBindings(std::vector<std::string>& warnings) const {
    if (earlierDigests_.contains(jarName(output_.package))) return;
    for (const WrittenFile& file : next_) {
      const bool isBinding = file.package.empty() ? file.name.ends_with(".jar") : file.name == jarName(file.package);
      if (!isBinding || digests_.contains(file.name) || output_.inheritedJars.contains(file.name)) continue;
      warnings.push_back(
          fmt::format("{} is another binding, which stays on the class path. Delete it if it is not needed.",
                      displayPath(folder_ / file.name)));
    }
  }

  const Output& output_;
  fs::path folder_;
  fs::path list_ = folder_ / ".sunda/files";
  fs::path staging_ = folder_ / ".sunda/staging";
  std::string settings_ = output_.settings.lexically_relative(folder_);
  std::map<std::string, fs::path> copies_{{jarName(output_.package), output_.jar}};
  WrittenFiles earlier_;
  WrittenFiles next_;
  std::map<std::string, std::set<std::string>> earlierDigests_;
  std::map<std::string, std::string> digests_;
  std::set<std::string> obsolete_;
};

}  // namespace

bool publish(const Output& output, const fs::path& folder, std::vector<std::string>& warnings) {
  try {
    fs::create_directories(folder);
    const FolderLock lock(folder);
    return Update(output, folder).run(warnings);
  } catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format(
        "{}: cannot be written: {}. Check the folder's permissions and free space, or choose another with -o.",
        displayPath(error.path2().empty() ? error.path1() : error.path2()), error.code().message()));
  }
}

}  // namespace sunda::driver

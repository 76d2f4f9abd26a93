#pragma once

#include <atomic>
#include <filesystem>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "driver/movable_folders.hpp"
#include "support/folder_lock.hpp"

namespace sunda::driver {

/// Files that earlier builds made, and a scratch folder for this one. Threads and processes can share it.
/// An entry is found by its key, and is valid while the files that it was made from have the same content, and
/// those that it lacked are still missing. A copy of the project finds it too, unless it names one of the project's
/// folders. For that, paths in keys must be marked.
class Cache {
 public:
  struct Entry {
    std::filesystem::path file;  ///< In the scratch folder, out of eviction's reach. It must not be changed.
    std::string inputs;          ///< A digest of the inputs, which is the same in a copy of the project.
  };

  /// SUNDA_CACHE, or `sunda` in the user's cache folder.
  static std::filesystem::path defaultFolder();

  explicit Cache(const std::filesystem::path& folder, MovableFolders movable = {});
  Cache(const Cache&) = delete;
  Cache& operator=(const Cache&) = delete;
  /// Removes the scratch folder, and evicts the least recently used entries if this build added any.
  ~Cache();

  std::optional<Entry> find(const std::string& key);
  /// `file` is in the scratch folder. A cache that cannot take it only makes the next build slower.
  Entry store(const std::string& key, const std::filesystem::path& file, const std::vector<std::string>& inputs);
  Entry storeBytes(const std::string& key, std::string_view bytes, const std::vector<std::string>& inputs);

  /// Notes files that the build read without making an entry from them.
  void addInputs(const std::vector<std::string>& inputs);
  /// Those, and the inputs of every entry that was found or stored.
  std::vector<std::string> allInputs();

  /// An unused path in the scratch folder that ends with `name`.
  std::filesystem::path scratchPath(std::string_view name);
  const std::filesystem::path& scratchFolder() const { return scratch_; }
  /// Leaves the scratch folder for an hour, for a person to look at.
  void keepScratch() { keepsScratch_ = true; }

 private:
  std::optional<Entry> findRecord(const std::string& name);
  bool putEntry(const std::filesystem::path& file, std::string_view name);
  std::string ownName(const std::string& key) const;
  bool suitsCopies(std::string_view content, const std::vector<std::string>& inputs);
  bool namesMovableFolder(const std::string& file);
  std::filesystem::path entryPath(std::string_view name) const;
  std::string digestOfInput(const std::string& file);
  bool changedDuringBuild(const std::string& file) const;
  void evict() const;

  MovableFolders movable_;
  std::filesystem::path entries_;
  std::uint64_t sizeLimit_;
  std::filesystem::path scratch_;
  FolderLock scratchLock_{scratch_};
  std::filesystem::file_time_type start_ = std::filesystem::file_time_type::clock::now();
  std::atomic<unsigned> scratchCount_ = 0;
  std::atomic<bool> keepsScratch_;
  std::atomic<bool> hasGrown_ = false;

  std::mutex mutex_;
  std::map<std::string, std::string> digests_;
  std::map<std::string, bool> namesMovable_;
  std::set<std::string> inputs_;
};

}  // namespace sunda::driver

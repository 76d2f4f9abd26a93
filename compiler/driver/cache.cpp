#include "driver/cache.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/CachePruning.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <sys/stat.h>

#include <algorithm>

#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

// An entry is its content, which is named by its own digest, and a record. That holds fields that each end with a zero
// byte: the content's digest, then each input's digest and marked path, then a digest of all that. Copies of a project
// share the record that the key names. Each has its own too, so that copies which differ do not displace each other.
namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

std::uint64_t sizeLimit() {
  const std::string setting = environmentVariable("SUNDA_CACHE_MB");
  std::uint32_t megabytes = 4096;
  if (!setting.empty() && (!llvm::to_integer(setting, megabytes, 10) || megabytes == 0)) {
    throw InputError(fmt::format("SUNDA_CACHE_MB is '{}'. Set it to a positive number, or unset it.", setting));
  }
  return std::uint64_t{megabytes} << 20;
}

bool linkOrCopy(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::create_hard_link(from, to, error);
  return !error || fs::copy_file(from, to, error);
}

fs::path createScratchFolder(const fs::path& parent) {
  llvm::SmallString<128> folder;
  // Entries end up in programs, so nobody else may write them.
  std::error_code error = llvm::sys::fs::create_directories(parent.string(), true, llvm::sys::fs::owner_all);
  if (!error) error = llvm::sys::fs::createUniqueDirectory((parent / "build").string(), folder);
  if (error) {
    throw InputError(fmt::format("{}: the cache cannot be written: {}. Set SUNDA_CACHE to a writable folder.",
                                 parent.string(), error.message()));
  }
  return std::string(folder);
}

void markUsed(const fs::path& file) { utimensat(AT_FDCWD, file.c_str(), nullptr, 0); }

}  // namespace

fs::path Cache::defaultFolder() {
  if (const std::string folder = environmentVariable("SUNDA_CACHE"); !folder.empty()) return resolvePath({}, folder);
  if (const std::string folder = environmentVariable("XDG_CACHE_HOME"); !folder.empty()) {
    return resolvePath(folder, "sunda");
  }
  llvm::SmallString<128> home;
  if (!llvm::sys::path::home_directory(home)) throw InputError("there is no home folder. Set SUNDA_CACHE to a folder.");
  return resolvePath(std::string(home), ".cache/sunda");
}

Cache::Cache(const fs::path& folder, MovableFolders movable)
    : movable_(std::move(movable)),
      entries_(folder / "builds"),
      sizeLimit_(sizeLimit()),
      scratch_(createScratchFolder(entries_ / "scratch")),
      keepsScratch_(!environmentVariable("SUNDA_KEEP_SCRATCH").empty()) {}

Cache::~Cache() {
  std::error_code ignored;
  if (!keepsScratch_) fs::remove_all(scratch_, ignored);
  if (hasGrown_) evict();
}

std::optional<Cache::Entry> Cache::find(const std::string& key) {
  if (std::optional<Entry> own = findRecord(ownName(key))) return own;
  std::optional<Entry> shared = findRecord(key);
  if (shared) putEntry(entryPath(key), ownName(key));
  return shared;
}

std::optional<Cache::Entry> Cache::findRecord(const std::string& name) {
  const std::string record = tryReadFile(entryPath(name)).value_or("");
  const auto [body, checksum] = llvm::StringRef(record).rsplit('\0');
  if (checksum != digestBytes(body)) return std::nullopt;
  const auto [content, inputList] = body.split('\0');

  std::vector<std::string> inputs;
  for (llvm::StringRef rest = inputList; !rest.empty();) {
    const auto [digest, afterDigest] = rest.split('\0');
    const auto [file, afterFile] = afterDigest.split('\0');
    if (digestOfInput(inputs.emplace_back(movable_.unmarked(file.str()))) != digest) return std::nullopt;
    rest = afterFile;
  }
  const fs::path file = scratchPath("cached");
  if (!linkOrCopy(entryPath(content), file) || digestFile(file) != content) return std::nullopt;

  markUsed(entryPath(name));
  markUsed(entryPath(content));
  addInputs(inputs);
  return Entry{.file = file, .inputs = digestBytes(inputList)};
}

Cache::Entry Cache::store(const std::string& key, const fs::path& file, const std::vector<std::string>& inputs) {
  addInputs(inputs);
  std::map<std::string, std::string> digests;
  for (const std::string& input : inputs) digests[movable_.marked(input)] = digestOfInput(input);
  std::string inputList;
  for (const auto& [input, digest] : digests) inputList += fmt::format("{}{}{}{}", digest, '\0', input, '\0');
  if (std::ranges::any_of(inputs, [&](const std::string& input) { return changedDuringBuild(input); })) {
    // The digests may be of other text than was compiled, so nothing may find this entry or any made from it.
    return {.file = file, .inputs = digestValues(scratch_)};
  }

  const auto bytes = llvm::MemoryBuffer::getFile(file.string(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  const std::string content = bytes ? digestBytes((*bytes)->getBuffer()) : "";
  if (bytes && putEntry(file, content)) {
    const std::string body = content + '\0' + inputList;
    const fs::path record = scratchPath("record");
    writeFile(record, body + '\0' + digestBytes(body));
    putEntry(record, ownName(key));
    if (suitsCopies((*bytes)->getBuffer(), inputs)) putEntry(record, key);
    fs::remove(record);
    hasGrown_ = true;
  }
  return {.file = file, .inputs = digestBytes(inputList)};
}

Cache::Entry Cache::storeBytes(const std::string& key, std::string_view bytes, const std::vector<std::string>& inputs) {
  const fs::path file = scratchPath("entry");
  writeFile(file, bytes);
  return store(key, file, inputs);
}

void Cache::addInputs(const std::vector<std::string>& inputs) {
  const std::scoped_lock lock(mutex_);
  inputs_.insert(inputs.begin(), inputs.end());
}

std::vector<std::string> Cache::allInputs() {
  const std::scoped_lock lock(mutex_);
  return {inputs_.begin(), inputs_.end()};
}

fs::path Cache::scratchPath(std::string_view name) { return scratch_ / fmt::format("{}-{}", ++scratchCount_, name); }

/// By a rename, so that another build sees the file whole or not at all.
bool Cache::putEntry(const fs::path& file, std::string_view name) {
  const fs::path copy = scratchPath("new");
  if (!linkOrCopy(file, copy)) return false;
  std::error_code ignored;
  fs::rename(copy, entryPath(name), ignored);
  return true;
}

std::string Cache::ownName(const std::string& key) const { return digestValues(key, movable_.paths()); }

bool Cache::suitsCopies(std::string_view content, const std::vector<std::string>& inputs) {
  // What was read by way of `..` may be named in the content by its plain path, which is another in a copy.
  return !movable_.areNamedIn(content) && std::ranges::none_of(inputs, [&](const std::string& input) {
    return movable_.areLeftBy(input) || namesMovableFolder(input);
  });
}

/// As a header does that includes another by its whole path. A copy of it would read the original's.
bool Cache::namesMovableFolder(const std::string& file) {
  const std::scoped_lock lock(mutex_);
  const auto [known, isNew] = namesMovable_.try_emplace(file);
  if (isNew) {
    const auto bytes = llvm::MemoryBuffer::getFile(file, /*IsText=*/false, /*RequiresNullTerminator=*/false);
    known->second = bytes && movable_.areNamedIn((*bytes)->getBuffer());
  }
  return known->second;
}

/// LLVM's eviction touches only files with this prefix.
fs::path Cache::entryPath(std::string_view name) const { return entries_ / fmt::format("llvmcache-{}", name); }

std::string Cache::digestOfInput(const std::string& file) {
  const std::scoped_lock lock(mutex_);
  const auto [known, isNew] = digests_.try_emplace(file);
  std::error_code ignored;
  if (isNew) known->second = fs::is_directory(file, ignored) ? "folder" : digestFile(file);
  return known->second;
}

bool Cache::changedDuringBuild(const std::string& file) const {
  std::error_code ignored;
  const fs::file_time_type changed = fs::last_write_time(file, ignored);
  return changed > start_ && changed <= fs::file_time_type::clock::now();
}

void Cache::evict() const {
  llvm::pruneCache(
      entries_.string(),
      {.Interval = std::chrono::seconds(0), .Expiration = std::chrono::days(30), .MaxSizeBytes = sizeLimit_});
  // Builds that were killed leave their scratch folders behind.
  std::error_code ignored;
  for (const auto& folder : fs::directory_iterator(scratch_.parent_path(), ignored)) {
    const bool isOld = folder.last_write_time(ignored) < start_ - std::chrono::hours(1);
    if (isOld && FolderLock(folder, FolderLock::IfTaken::GiveUp).isHeld()) fs::remove_all(folder, ignored);
  }
}

}  // namespace sunda::driver

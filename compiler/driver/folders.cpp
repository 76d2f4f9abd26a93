#include "driver/folders.hpp"

#include <fmt/format.h>
#include <llvm/ADT/SmallString.h>
#include <llvm/Support/Path.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <system_error>

#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t megabyte = 1U << 20;
/// A tool removes the file that did not fit, and a precompiled header can be this large.
constexpr std::uintmax_t largestFile = 1024 * megabyte;

/// The largest number if it cannot be known.
std::uintmax_t freeBytes(const fs::path& folder) {
  std::error_code ignored;
  return fs::space(folder, ignored).available;
}

[[noreturn]] void reportFull(const fs::path& folder, std::string_view variable) {
  throw InputError(
      fmt::format("{}: the build's files do not fit here. Free some disk space, or set {} to another folder.",
                  displayPath(folder), variable));
}

}  // namespace

std::vector<std::string> missingFolders(const config::Config& config) {
  std::vector<std::string> warnings;
  const auto check = [&](const std::vector<fs::path>& folders, std::string_view setting) {
    for (const fs::path& folder : folders) {
      if (std::error_code ignored; fs::is_directory(folder, ignored)) continue;
      warnings.push_back(
          fmt::format("{}: there is no such folder. Correct it, or remove it from {}.", displayPath(folder), setting));
    }
  };
  check(config.includeDirs, "include-dirs (-I)");
  check(config.libraryDirs, "library-dirs (-L)");
  return warnings;
}

void requireTemporarySpace() {
  llvm::SmallString<128> folder;
  llvm::sys::path::system_temp_directory(/*erasedOnReboot=*/true, folder);
  if (freeBytes(folder.c_str()) < megabyte) reportFull(folder.c_str(), "TMPDIR");
}

bool tellsOfFullDisk(std::string_view message) {
  return std::ranges::any_of(std::array{ENOSPC, EDQUOT, EFBIG}, [&](int error) {
    return message.find(std::generic_category().message(error)) != std::string_view::npos;
  });
}

void blameFullDisk(const std::string& failure, const fs::path& cache) {
  const std::uintmax_t available = freeBytes(cache);
  if (available < megabyte || tellsOfFullDisk(failure)) reportFull(cache, "SUNDA_CACHE");
  requireTemporarySpace();
  if (available >= largestFile) return;
  throw InputError(fmt::format(
      "{}\nThe cause may be that {} has only {} MB free. Free some disk space, or set SUNDA_CACHE to another folder.",
      failure, displayPath(cache), available / megabyte));
}

}  // namespace sunda::driver

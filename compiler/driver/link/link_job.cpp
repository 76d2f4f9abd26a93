#include "driver/link/link_job.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ranges>

#include "driver/platform/platform.hpp"
#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {

namespace fs = std::filesystem;

StoredObject storeObject(Cache& cache, std::string_view bytes) {
  const std::string key = digestValues("object", digestBytes(bytes));
  return {.key = key, .file = cache.storeBytes(key, bytes, {}).file};
}

bool restoreObjects(Cache& cache, LinkJob& job) {
  const auto restore = [&](StoredObject& object) {
    const std::optional<Cache::Entry> cached = cache.find(object.key);
    if (cached) object.file = cached->file;
    return cached.has_value();
  };
  return std::ranges::all_of(job.objects, restore) &&
         std::ranges::all_of(job.substitutes | std::views::values, restore);
}

fs::path runLink(const Context& context, const LinkJob& job) {
  const std::string key = digestValues("library", context.toolchain.identity, archive::pack(job));
  if (const auto cached = context.cache.find(key)) return cached->file;

  const fs::path library = context.cache.scratchPath(context.target.sharedLibraryFile("thunks"));
  Command command =
      context.toolchain.link + Command{"-o", library} + platformOf(context.target).flagsToExport(context, job);
  for (const StoredObject& object : job.objects) command.push_back(object.file);
  for (const std::string& flag : job.flags) {
    const auto substitute = job.substitutes.find(flag);
    command.push_back(substitute == job.substitutes.end() ? flag : substitute->second.file.string());
  }
  if (const ProcessResult result = runProcess(command); result.status != 0) {
    throw InputError(fmt::format(
        "the native library does not link:\n{}Link every library that the source files and static libraries need, and "
        "build static libraries with -fPIC.",
        result.errors));
  }
  return context.cache.store(key, library, job.libraryFiles).file;
}

}  // namespace sunda::driver

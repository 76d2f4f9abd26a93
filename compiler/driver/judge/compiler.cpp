#include "driver/judge/compiler.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <condition_variable>
#include <thread>
#include <utility>

#include "driver/inherit/imports.hpp"
#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"

namespace sunda::driver {

namespace fs = std::filesystem;

namespace {

/// Clang makes and frees millions of small objects, and with these glibc takes a tenth less time over a shard.
std::string allocatorSettings() {
  const std::string own = environmentVariable("GLIBC_TUNABLES");
  return "GLIBC_TUNABLES=glibc.malloc.tcache_count=60000:glibc.malloc.hugetlb=1:glibc.malloc.arena_max=1:"
         "glibc.malloc.top_pad=16777216" +
         (own.empty() ? "" : ":" + own);
}

/// Reads a worker's progress file until the thread is destroyed.
std::jthread watch(fs::path file, const std::function<void(std::size_t)>& onProgress) {
  return std::jthread([file = std::move(file), &onProgress](const std::stop_token& stop) {
    std::mutex mutex;
    std::condition_variable_any wakeUp;
    std::unique_lock lock(mutex);
    while (!wakeUp.wait_for(lock, stop, std::chrono::milliseconds(500), [&] { return stop.stop_requested(); })) {
      std::error_code missing;
      if (const std::uintmax_t percent = fs::file_size(file, missing); !missing) onProgress(percent);
    }
  });
}

}  // namespace

Outcome runWorker(const Context& context, const Job& job) {
  const fs::path jobFile = context.cache.scratchPath("job");
  writeFile(jobFile, archive::pack(job));
  const fs::path outcomeFile = context.cache.scratchPath("outcome");
  const ProcessResult result = runProcess({context.installation.worker(), jobFile, outcomeFile}, {allocatorSettings()});
  if (result.status == 0) return archive::unpack<Outcome>(readFile(outcomeFile));

  const std::string message = llvm::StringRef(result.errors).trim().split('\n').first.str();
  if (result.status == workerFileFailure) throw std::runtime_error(message);
  return {.firstError = fmt::format("Clang stopped with '{}'", message), .hasCrashed = true};
}

Outcome ShardCompiler::compile(std::vector<Part> parts, const std::function<void(std::size_t)>& onProgress) const {
  Cache& cache = context_.cache;
  const auto find = [&](const std::string& key) {
    const std::optional<Cache::Entry> cached = cache.find(key);
    return cached ? std::optional(archive::unpack<Outcome>(readFile(cached->file))) : std::nullopt;
  };
  const bool hasSources = !context_.config.sources.empty() || !context_.config.ancestors.empty();
  const std::vector<std::string> inherited = inheritedSymbols(context_.config);
  const std::string text = digestValues(archive::pack(parts), hasSources, inherited);
  const std::string key = digestValues("shard", headers_.identity, text);
  if (std::optional<Outcome> cached = find(key)) return std::move(*cached);

  // An edit to a header leaves most shards with the code that they had, which need not be optimised again.
  const std::string lastKey = digestValues("last shard", headers_.setting, text);
  Outcome last = find(lastKey).value_or(Outcome());
  const Job job{.command = context_.toolchain.compile + context_.toolchain.usersCodeFlags,
                .precompiled = headers_.files,
                .parts = std::move(parts),
                .hasSources = hasSources,
                .progressFile = onProgress ? cache.scratchPath("progress") : "",
                .knownCode = last.code,
                .inherited = inherited};
  const std::jthread watcher = onProgress ? watch(job.progressFile, onProgress) : std::jthread();
  Outcome outcome = runWorker(context_, job);
  if (outcome.hasCrashed) return outcome;
  if (!outcome.code.empty() && outcome.code == last.code) {
    outcome.object = std::move(last.object);
    outcome.leaves = std::move(last.leaves);
  }
  const std::vector<std::string> inputs = std::exchange(outcome.inputs, {});
  const fs::path file = cache.storeBytes(key, archive::pack(outcome), inputs).file;
  if (!outcome.code.empty()) cache.store(lastKey, file, {});
  return outcome;
}

}  // namespace sunda::driver

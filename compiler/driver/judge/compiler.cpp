#include "driver/judge/compiler.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <condition_variable>
#include <thread>

#include "support/archive.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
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

std::optional<fs::path> runWorker(const Context& context, const Job& job, std::string& lastWords) {
  const fs::path jobFile = context.cache.scratchPath("job");
  writeFile(jobFile, archive::pack(job));
  fs::path outcomeFile = context.cache.scratchPath("outcome");
  const ProcessResult result = runProcess({context.installation.worker(), jobFile, outcomeFile}, {allocatorSettings()});
  if (result.status == 0) return outcomeFile;

  const std::string message = llvm::StringRef(result.errors).trim().split('\n').first.str();
  if (result.status == workerFileFailure) throw std::runtime_error(message);
  lastWords = fmt::format("Clang stopped with '{}'", message);
  return std::nullopt;
}

ShardCompiler::ShardCompiler(const Context& context, const std::string& includes)
    : context_(context), workerDigest_(digestFile(context.installation.worker())) {
  const std::string key = digestValues("header", workerDigest_, context.toolchain.compileIdentity,
                                       context.toolchain.usersCodeFlags, includes);
  if (auto cached = context.cache.find(key)) {
    header_ = std::move(*cached);
    return;
  }
  context.progress("Precompiling the headers");
  header_.file = context.cache.scratchPath("headers.pch");
  Job job = jobFor({{.text = includes}, {.text = "#include <sunda/thunk.hpp>"}});
  job.precompiles = true;
  Outcome outcome;
  if (const auto file = runWorker(context, job, outcome.firstError))
    outcome = archive::unpack<Outcome>(readFile(*file));
  if (!outcome.firstError.empty()) {
    throw InputError(fmt::format(
        "the headers cannot be precompiled: {}. Check that they compile before <sunda/thunk.hpp> with these flags.",
        outcome.firstError));
  }
  header_ = context.cache.store(key, header_.file, outcome.inputs);
}

Outcome ShardCompiler::compile(std::vector<Part> parts, const std::function<void(std::size_t)>& onProgress) const {
  const std::string key =
      digestValues("shard", header_.identity, archive::pack(parts), context_.config.sources.empty());
  if (const auto cached = context_.cache.find(key)) return archive::unpack<Outcome>(readFile(cached->file));

  Job job = jobFor(std::move(parts));
  if (onProgress) job.progressFile = context_.cache.scratchPath("progress");
  const std::jthread watcher = onProgress ? watch(job.progressFile, onProgress) : std::jthread();
  Outcome outcome;
  if (const auto file = runWorker(context_, job, outcome.firstError)) {
    outcome = archive::unpack<Outcome>(readFile(*file));
    context_.cache.store(key, *file, outcome.inputs);
  }
  return outcome;
}

Job ShardCompiler::jobFor(std::vector<Part> parts) const {
  return {.command = context_.toolchain.compile + context_.toolchain.usersCodeFlags,
          .precompiledHeader = header_.file,
          .parts = std::move(parts),
          .hasSources = !context_.config.sources.empty()};
}

}  // namespace sunda::driver

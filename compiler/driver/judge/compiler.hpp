#pragma once

#include <functional>
#include <string>
#include <vector>

#include "driver/context.hpp"
#include "driver/judge/protocol.hpp"

namespace sunda::driver {

/// The file that has the job's outcome. Nothing if the worker crashed, with what it said in `lastWords`.
std::optional<std::filesystem::path> runWorker(const Context& context, const Job& job, std::string& lastWords);

/// Compiles C++ on top of the precompiled headers, each time in a worker process, or finds the outcome in the cache.
class ShardCompiler {
 public:
  /// Precompiles `includes` and <sunda/thunk.hpp>. Throws InputError if they do not compile.
  ShardCompiler(const Context& context, const std::string& includes);

  /// A crash is an outcome with an error that no part is blamed for. Any thread may call this.
  /// `onProgress` hears now and then, on another thread, about what percentage of the run is done.
  Outcome compile(std::vector<Part> parts, const std::function<void(std::size_t)>& onProgress = {}) const;

 private:
  Job jobFor(std::vector<Part> parts) const;

  const Context& context_;
  std::string workerDigest_;
  Cache::Entry header_;
};

}  // namespace sunda::driver

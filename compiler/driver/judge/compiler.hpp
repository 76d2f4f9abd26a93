#pragma once

#include <functional>
#include <string>
#include <vector>

#include "driver/context.hpp"
#include "driver/judge/precompiled.hpp"
#include "driver/judge/protocol.hpp"

namespace sunda::driver {

Outcome runWorker(const Context& context, const Job& job);

/// Compiles C++ on top of the precompiled headers, each time in a worker process, or finds the outcome in the cache.
class ShardCompiler {
 public:
  ShardCompiler(const Context& context, Precompiled headers) : context_(context), headers_(std::move(headers)) {}

  /// A crash is an outcome with an error that no part is blamed for. Any thread may call this.
  /// `onProgress` hears now and then, on another thread, about what percentage of the run is done.
  Outcome compile(std::vector<Part> parts, const std::function<void(std::size_t)>& onProgress = {}) const;

 private:
  const Context& context_;
  Precompiled headers_;
};

}  // namespace sunda::driver

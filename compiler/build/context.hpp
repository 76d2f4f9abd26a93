#pragma once

#include "build/cache.hpp"
#include "build/installation.hpp"
#include "build/progress.hpp"
#include "build/toolchain.hpp"
#include "config/config.hpp"

namespace sunda::build {

/// What every step of one build works with.
struct Context {
  const config::Config& config;
  const Installation& installation;
  const Toolchain& toolchain;
  Cache& cache;
  const Progress& progress;
};

}  // namespace sunda::build

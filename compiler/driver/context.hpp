#pragma once

#include "config/config.hpp"
#include "driver/cache.hpp"
#include "driver/installation.hpp"
#include "driver/progress.hpp"
#include "driver/toolchain.hpp"
#include "target/target.hpp"

namespace sunda::driver {

/// What every step of one build works with.
struct Context {
  const config::Config& config;
  const target::Target& target;
  const Installation& installation;
  const Toolchain& toolchain;
  Cache& cache;
  const Progress& progress;
};

}  // namespace sunda::driver

#pragma once

#include <future>
#include <span>
#include <string>
#include <vector>

#include "api/products.hpp"
#include "driver/context.hpp"
#include "driver/judge/compiler.hpp"
#include "driver/link/linker.hpp"

namespace sunda::driver {

/// Finds out which thunks compile and link, and hands their objects to the linker.
class ThunkJudge {
 public:
  /// Starts to precompile the headers.
  ThunkJudge(const Context& context, Includes includes, Linker& linker);

  /// Returns a verdict for each thunk. A symbol that compiled in one call must not come back in another.
  std::vector<api::Verdict> operator()(std::span<const api::Thunk> thunks);

 private:
  const Context& context_;
  Linker& linker_;
  std::shared_future<Precompiled> headers_;
};

}  // namespace sunda::driver

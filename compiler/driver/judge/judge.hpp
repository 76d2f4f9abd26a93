#pragma once

#include <optional>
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
  ThunkJudge(const Context& context, std::string includes, Linker& linker)
      : context_(context), includes_(std::move(includes)), linker_(linker) {}

  /// Returns a verdict for each thunk. A symbol that compiled in one call must not come back in another.
  std::vector<api::Verdict> operator()(std::span<const api::Thunk> thunks);

 private:
  const Context& context_;
  std::string includes_;
  Linker& linker_;
  std::optional<ShardCompiler> compiler_;
};

}  // namespace sunda::driver

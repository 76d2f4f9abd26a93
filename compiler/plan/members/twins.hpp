#pragma once

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// Has a function that differs from another only by `const` treat a constant as C++ would.
void planTwin(types::Callable& callable, const api::Function& function, const Assembly& assembly);

}  // namespace sunda::plan

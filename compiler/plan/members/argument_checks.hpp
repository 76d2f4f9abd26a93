#pragma once

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// Has the callable refuse the arguments that C++ cannot take.
void planArgumentChecks(types::Callable& callable, const api::Function& function,
                        const config::Rule& rule, Assembly& assembly);

}  // namespace sunda::plan

#pragma once

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// Gives the callable's callbacks the value of an `on-error` rule, and has it keep `errno`.
void planCallbacks(types::Callable& callable, const api::Function& function,
                   const config::Rule& rule, Assembly& assembly);

}  // namespace sunda::plan

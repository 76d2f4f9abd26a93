#pragma once

#include "api/api.hpp"
#include "config/config.hpp"
#include "types/callable.hpp"

namespace sunda::plan {

/// Has the callable's expressions call the rule's `check` first, if it has one.
void addCheck(types::Callable& callable, const api::Function& function, const config::Rule& rule);

}  // namespace sunda::plan

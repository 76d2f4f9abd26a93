#pragma once

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// Lists the classes that C++ may throw, so that the runtime can wrap an exception's object.
void addThrowables(Assembly& assembly);

}  // namespace sunda::plan

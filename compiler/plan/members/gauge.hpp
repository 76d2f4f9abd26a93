#pragma once

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// Has whichever class is used first give the runtime the `gauge` function, if there is one.
void addGauge(Assembly& assembly);

}  // namespace sunda::plan

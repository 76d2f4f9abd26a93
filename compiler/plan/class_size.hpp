#pragma once

#include "plan/planner.hpp"

namespace sunda::plan {

/// Leaves out the last members of a class that has more than a class file holds. The global class is split instead.
void limitClassSizes(Planner& planner);

}  // namespace sunda::plan

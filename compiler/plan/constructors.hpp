#pragma once

#include "plan/planner.hpp"

namespace sunda::plan {

/// Adds a class's own constructors, each of which also serves Java subclasses, and its array allocator.
void planConstructors(binding::Class& owner, Planner& planner);

}  // namespace sunda::plan

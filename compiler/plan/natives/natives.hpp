#pragma once

#include "api/natives.hpp"
#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// Once every record has an empty class: marks the hand-written ones, which get no members.
void markDeclaredClasses(Assembly& assembly, const api::natives::Natives& natives);

/// Once the generated members are planned: adds the classes of bodies, and drops each generated
/// method whose signature a hand-written one has.
void planNatives(Assembly& assembly, const api::natives::Natives& natives);

}  // namespace sunda::plan

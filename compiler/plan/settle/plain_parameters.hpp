#pragma once

#include "plan/settle/mixes.hpp"

namespace sunda::plan {

/// The overloads by which numbers and strings take the classes that have an operator for them.
/// `objects` is what the other parameters take.
std::vector<Latecomer> planPlainParameters(binding::Binding& binding,
                                           const SourcesByTarget& objects,
                                           Implementers& implementers);

}  // namespace sunda::plan

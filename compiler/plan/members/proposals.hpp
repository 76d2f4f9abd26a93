#pragma once

#include <set>

#include "binding/binding.hpp"

namespace sunda::plan {

/// Ranks the template instances that nothing asked for below all else, by dropping each of their
/// methods that would take a signature or a call from another.
void subordinateProposals(binding::Binding& binding, const std::set<binding::SubjectId>& proposals);

}  // namespace sunda::plan

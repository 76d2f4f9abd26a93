#pragma once

#include "api/api.hpp"
#include "binding/binding.hpp"
#include "config/config.hpp"

namespace sunda::plan {

/// Decides every class, every candidate method and its thunk. Throws InputError for a rule that cannot apply.
binding::Binding planBinding(const api::Api& api, const config::Config& config);

/// Given the verdicts, keeps one method for each Java signature, drops those with no thunk, and records why.
void settle(binding::Binding& binding);

/// Drops each extra overload that would take a call from another method, or make it ambiguous.
void dropCapturingExtras(binding::Binding& binding);

/// Adds the extra overloads that `accepts` asks for. Throws InputError if a class cannot be made from such a type.
void addConversions(binding::Binding& binding);

/// Moves the members of a global class that Java could not compile as one into a chain of superclasses.
void splitGlobalClass(binding::Binding& binding);

}  // namespace sunda::plan

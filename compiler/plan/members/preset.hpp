#pragma once

#include <string>

#include "plan/members/assembly.hpp"

/// What a binding has of JavaCPP's preset class and its `javaText`.
namespace sunda::plan {

/// Has the global class extend the user's helper or preset class, where there is one, and gives it
/// its text.
void adoptPreset(Assembly& assembly);

/// A warning for each rule that has had no effect.
std::vector<std::string> unmatchedRules(const Assembly& assembly);

/// Adds members to a class, with the imports that JavaCPP's generated classes have.
void addJavaText(binding::Class& owner, const std::string& text, const config::Config& config);

}  // namespace sunda::plan

#pragma once

#include <optional>

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// A function as Java would call it, with a new entry in the report. Nothing if a rule skips it, or
/// if it has no Java name.
std::optional<types::Callable> callableFor(const api::Function& function, Assembly& assembly);
/// The same under another rule than its own.
std::optional<types::Callable> callableFor(const api::Function& function, const config::Rule& rule,
                                           Assembly& assembly);

/// The Java name of a function. Empty if it has none.
std::string javaNameOf(const api::Function& function, const config::Rule& rule, Assembly& assembly);

/// Binds a method, a static method or a hidden friend of a class.
void planMember(const api::Function& function, binding::Class& owner, Assembly& assembly);

void planFreeFunction(const api::Function& function, Assembly& assembly);

}  // namespace sunda::plan

#pragma once

#include "api/api.hpp"
#include "config/config.hpp"
#include "types/callable.hpp"
#include "types/context.hpp"

namespace sunda::plan {

/// What a function does with the addresses that it is given: from its rule, its body, its types and its name.
types::Lifetimes lifetimesOf(const api::Function& function, const config::Rule& rule);

/// For assigning parameter `index`, of this type, to a field or variable.
types::Lifetimes lifetimesOfSetter(const api::Type& type, std::size_t index, types::Context& context);

}  // namespace sunda::plan

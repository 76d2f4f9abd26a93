#pragma once

#include "api/api.hpp"
#include "config/config.hpp"
#include "types/calls/contract.hpp"
#include "types/declarations.hpp"

namespace sunda::plan {

/// What a function does with the addresses that it is given: from its rule, its body, its types and
/// its name.
types::Contract contractOf(const api::Function& function, const config::Rule& rule);

/// For assigning parameter `index`, of this type, to a field or variable.
types::Contract contractOfSetter(const api::Type& type, std::size_t index,
                                 const types::Declarations& declarations);

}  // namespace sunda::plan

#pragma once

#include "api/api.hpp"
#include "config/config.hpp"
#include "plan/contracts/deleters.hpp"
#include "types/calls/callable.hpp"
#include "types/declarations.hpp"

namespace sunda::plan {

/// What a function does with the addresses that it is given: from its rule, its body, its types and
/// its name.
void planContract(types::Callable& callable, const api::Function& function,
                  const config::Rule& rule, const types::Declarations& declarations,
                  const Deleters& deleters);

/// For assigning parameter `index`, of this type, to a field or variable.
types::Contract contractOfSetter(const api::Type& type, std::size_t index,
                                 const types::Declarations& declarations);

}  // namespace sunda::plan

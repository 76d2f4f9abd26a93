#pragma once

#include "plan/members/assembly.hpp"

namespace sunda::plan {

/// If C++ would call the function implicitly to get a number, a string or a standard class, marks
/// its method so that parameters of that type can take the owner.
void planConversionOperator(const api::Function& function, types::Callable& callable,
                            binding::Class& owner, Assembly& assembly);

}  // namespace sunda::plan

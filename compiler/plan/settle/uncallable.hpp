#pragma once

#include "binding/binding.hpp"

namespace sunda::plan {

/// Reports as left out each function for which no program can get the arguments. Its methods stay,
/// since an object may still come from another binding.
void reportUncallable(binding::Binding& binding);

}  // namespace sunda::plan

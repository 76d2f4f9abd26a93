#pragma once

#include "binding/binding.hpp"

namespace sunda::plan {

/// Lets an accessor that can write have its name, where a base that only serves this class has a
/// read-only overload of it.
void preferWritableAccessors(binding::Binding& binding);

}  // namespace sunda::plan

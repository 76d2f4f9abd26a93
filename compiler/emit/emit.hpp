#pragma once

#include "api/products.hpp"
#include "binding/binding.hpp"

namespace sunda::emit {

/// Prints a settled binding.
api::Products print(const binding::Binding& binding);

}  // namespace sunda::emit

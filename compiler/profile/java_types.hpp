#pragma once

#include <optional>
#include <string>

#include "api/type.hpp"

/// The Java types that `pointer-types` and `value-types` can name.
namespace sunda::profile {

/// What a Java primitive stands for, if the name is one.
std::optional<api::Type> primitiveNamed(const std::string& name);

/// Whether it is a primitive, an array, a buffer, `String`, or one of the runtime's pointers.
bool isBuiltIn(const std::string& name);

}  // namespace sunda::profile

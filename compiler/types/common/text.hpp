#pragma once

#include <optional>

#include "types/conversion.hpp"
#include "types/declarations.hpp"

namespace sunda::types {

/// The character type of a parameter that only reads text: a C string, a string or a string view.
std::optional<api::Primitive> textUnitOf(const api::Type& type, const Declarations& declarations);

/// Whether it is a pointer or lvalue reference to a standard string or path.
bool refersToString(const api::Type& type);

/// How a string crosses that C++ returns by value. `pointer` is the class for its characters.
Result textResult(java::RuntimeClass pointer = java::kBytePointer);

}  // namespace sunda::types

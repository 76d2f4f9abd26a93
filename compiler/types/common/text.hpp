#pragma once

#include <optional>

#include "types/declarations.hpp"

namespace sunda::types {

/// The character type of a parameter that only reads text: a C string, a string or a string view.
std::optional<api::Primitive> textUnitOf(const api::Type& type, const Declarations& declarations);

}  // namespace sunda::types

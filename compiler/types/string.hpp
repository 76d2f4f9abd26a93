#pragma once

#include <optional>

#include "types/context.hpp"

namespace sunda::types {

/// The character type of a parameter that only reads text: a C string, a string or a string view.
std::optional<api::Primitive> textUnitOf(const api::Type& type, Context& context);

}  // namespace sunda::types

#pragma once

#include <string>

#include "api/api.hpp"

namespace sunda::types {

/// The scalars of a struct that C passes by value, as letters of a JVM descriptor: `(I(FF)D)`.
/// Empty unless they are all that it holds, each at its natural place, since the JVM picks
/// registers by them.
std::string structSignature(const api::Type& type);

}  // namespace sunda::types

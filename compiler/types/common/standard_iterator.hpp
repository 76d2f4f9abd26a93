#pragma once

#include <optional>

#include "api/api.hpp"

namespace sunda::types {

/// What an iterator of a standard container points at. Nothing for any other record.
std::optional<api::Type> elementOfStandardIterator(const api::Record& record);

}  // namespace sunda::types

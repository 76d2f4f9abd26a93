#pragma once

#include "binding/table.hpp"

namespace sunda::plan {

/// Gives each of the layout's slots an index, and sorts them by it.
void assignIndices(binding::SlotLayout& layout);

}  // namespace sunda::plan

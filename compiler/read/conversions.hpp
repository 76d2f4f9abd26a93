#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Fills in each class's `conversions`, from the classes that have been reached. It reaches no more.
void readConversions(Catalog& catalog);

}  // namespace sunda::read

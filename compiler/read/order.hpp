#pragma once

#include "api/natives.hpp"
#include "read/catalog.hpp"

namespace sunda::read {

/// Declarations are read as they are reached. This numbers them, and sorts the Api, as the headers have them.
/// Records and enums move, so the catalog is of no use afterwards.
void putInOrder(Catalog& catalog, api::natives::Natives* natives);

}  // namespace sunda::read

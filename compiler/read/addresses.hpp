#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Fills in where each class has addresses. It runs last, when every instance that will be complete is.
void readAddressMembers(Catalog& catalog);

}  // namespace sunda::read

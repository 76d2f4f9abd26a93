#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Fills in what the function needs of each argument.
void readDemands(const clang::FunctionDecl& function, api::Function& result);

}  // namespace sunda::read

#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Fills in which objects the function frees or takes over, and which it makes.
void readFates(const clang::FunctionDecl& function, api::Function& result);

}  // namespace sunda::read

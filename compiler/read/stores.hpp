#pragma once

#include <clang/AST/Decl.h>

#include "api/api.hpp"

namespace sunda::read {

/// Fills in where the function's own body is seen to store the address that parameter `index` gives it.
void readStores(const clang::FunctionDecl& function, unsigned index, api::Parameter& parameter);

}  // namespace sunda::read

#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

api::ErrnoUse errnoUseOf(const clang::FunctionDecl& function);

/// Sets every function's use to None, unless one of them may tell Java what `errno` is.
void settleErrnoUses(api::Api& api);

}  // namespace sunda::read

#pragma once

#include <clang/AST/Decl.h>

#include "api/api.hpp"
#include "read/escapes.hpp"

namespace sunda::read {

/// Fills in where the function's own body is seen to store the address that parameter `index` gives it.
void readStores(const clang::FunctionDecl& function, unsigned index, api::Parameter& parameter);

/// Where the definition stores the parameter in a member that its class's destructor deletes.
Mentions storesThatAreDeleted(const clang::FunctionDecl& definition, unsigned index);

}  // namespace sunda::read

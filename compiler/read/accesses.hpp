#pragma once

#include <clang/AST/Decl.h>

#include "api/api.hpp"

namespace sunda::read {

/// Adds to the parameters' demands what the body certainly reads or writes through each pointer.
void readAccesses(const clang::FunctionDecl& definition, api::Function& function);

}  // namespace sunda::read

#pragma once

#include <clang/AST/Decl.h>

#include "api/api.hpp"

namespace sunda::read {

/// Adds the lengths that a declaration gives in annotations which Clang drops from C++: GCC's `access`, `counted_by`
/// and `sized_by`, and Microsoft's `_In_reads_` and its like.
void readLengthAnnotations(const clang::FunctionDecl& declaration, api::Function& function);

}  // namespace sunda::read

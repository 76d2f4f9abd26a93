#pragma once

#include <clang/AST/Decl.h>

namespace sunda::read {

/// Whether the function's body shows that a pointer or reference parameter does not outlive the call.
/// Only uses that are known to be harmless pass, so any doubt gives false.
bool isProvenTransient(const clang::FunctionDecl& function, unsigned index);

}  // namespace sunda::read

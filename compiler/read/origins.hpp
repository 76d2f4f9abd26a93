#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Whether the type is written as `gsl::owner<T*>`.
bool isDeclaredOwner(clang::QualType type);

/// Fills in where the object comes from that the function returns by a raw pointer.
void readOrigin(const clang::FunctionDecl& function, api::Function& result);
/// The same for what it leaves in a `T**` or `T*&` parameter.
api::Origin originOfOutput(const clang::FunctionDecl& function, unsigned index);

}  // namespace sunda::read

#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Fills in what the function needs of each argument.
void readDemands(const clang::FunctionDecl& function, api::Function& result);
/// The part of that which its body shows, if this translation unit has the body.
void readDemandsOfBody(const clang::FunctionDecl& function, api::Function& result);

/// What a function is known by in every translation unit. Empty for a template's instance, and for a local function.
std::string symbolOf(const clang::FunctionDecl& function);

}  // namespace sunda::read

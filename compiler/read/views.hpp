#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Fills in what the function does to views.
void readViewFacts(const clang::FunctionDecl& function, api::Function& result);

/// Fills in what each class owns. It runs last, when every instance that will be complete is.
void readOwnedMemory(Catalog& catalog);

/// Finds the classes that callbacks and virtual methods get by address.
void readLentClasses(api::Api& api);

}  // namespace sunda::read

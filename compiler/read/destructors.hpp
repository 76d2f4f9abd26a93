#pragma once

#include "read/catalog.hpp"

namespace sunda::read {

/// Whether the destructor of the field's class is seen to delete what the field points at, or all that it contains.
bool isDeletedByItsClass(const clang::FieldDecl& field);

/// Fills in what each class's destructor may do.
void readDestructors(const Catalog& catalog);

}  // namespace sunda::read

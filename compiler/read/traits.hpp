#pragma once

#include "api/api.hpp"
#include "read/catalog.hpp"

namespace sunda::read {

/// The size of a complete class, and what can be done with its objects.
void readTraits(TranslationUnit& unit, const clang::CXXRecordDecl& definition, api::Record& record);

/// What each class's data can point at. It runs last, when every instance that will be complete is.
void readHoldings(const Catalog& catalog);

}  // namespace sunda::read

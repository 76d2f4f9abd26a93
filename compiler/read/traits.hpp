#pragma once

#include "api/api.hpp"
#include "read/catalog.hpp"

namespace sunda::read {

bool isStandardOneOf(const clang::CXXRecordDecl& record, std::initializer_list<llvm::StringRef> names);

/// The size of a complete class, and what can be done with its objects.
void readTraits(TranslationUnit& unit, const clang::CXXRecordDecl& definition, api::Record& record);

/// Whether it is a span or string view, or a reference to one: what it points at is the caller's, however it is copied.
bool isSpanLike(clang::QualType type);

/// What each class's data can point at. It runs last, when every instance that will be complete is.
void readHoldings(const Catalog& catalog);

}  // namespace sunda::read

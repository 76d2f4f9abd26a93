#pragma once

#include "read/catalog.hpp"
#include "read/templates.hpp"

namespace sunda::read {

void readBases(Catalog& catalog, const Reached& reached);

/// Reads the fields, functions and nested types of a complete class.
void readMembers(Catalog& catalog, Templates& templates, const Reached& reached);

/// Reaches the class or enum that a public declaration declares, or the template instance that it is an alias of.
void readTypeDeclaration(Catalog& catalog, const clang::TypeDecl& declaration);

/// What a using-declaration brings in, in the order of the original declarations.
std::vector<const clang::UsingShadowDecl*> shadowsOf(const clang::UsingDecl& introducer);

}  // namespace sunda::read

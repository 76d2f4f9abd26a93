#pragma once

#include <clang/AST/DeclCXX.h>

#include "read/catalog.hpp"

/// What JavaCPP's profile needs to know of how a header is written.
namespace sunda::read {

/// The alias's qualified name without spaces, if the rules map it. Otherwise empty.
std::string mappedNameOf(Catalog& catalog, const clang::TypedefNameDecl& alias);

/// Gives a `mappedAlias` to each type that is written as a mapped macro, and to each callback that is a callback's
/// named parameter.
void markSpellings(Catalog& catalog, const clang::FunctionDecl& declaration, api::Function& function);

/// Whether JavaCPP names the struct after this typedef: one that defines it, or the first of one that nothing defines.
bool namesInJavacpp(const clang::TypedefNameDecl& alias, const clang::CXXRecordDecl& record);

void readNamedMacros(Catalog& catalog);

}  // namespace sunda::read

#pragma once

#include <clang/AST/DeclCXX.h>

#include <optional>
#include <string>

/// Limits on the shape of one type, whoever names it. Past them Clang, javac or Sunda would take minutes or fail.
/// Each function gives the reason to leave a declaration out, if there is one.
namespace sunda::read {

/// How deep and how large the type is with its aliases written out.
std::optional<std::string> excessOfType(clang::QualType type);

/// How deep in classes a class or enum lies, and how long its name is with theirs.
std::optional<std::string> excessOfScope(const clang::TagDecl& tag);

/// How long its longest line of public bases is.
std::optional<std::string> excessOfBases(const clang::CXXRecordDecl& definition);

}  // namespace sunda::read

#pragma once

#include <clang/AST/ASTContext.h>

#include <string>

namespace sunda::read {

/// The comment just above a declaration or at the end of its line, from the first redeclaration that has one.
std::string commentOn(const clang::Decl& declaration);
/// The same for a macro, given the range from its name to its last token.
std::string commentOnMacro(const clang::ASTContext& context, clang::SourceRange definition);

/// Leaves valid UTF-8 alone, and takes any other byte as Latin-1.
std::string toUtf8(llvm::StringRef bytes);

}  // namespace sunda::read

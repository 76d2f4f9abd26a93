#pragma once

#include <clang/AST/ASTContext.h>
#include <clang/AST/DeclTemplate.h>
#include <llvm/ADT/SmallPtrSet.h>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sunda::read {

/// Prints types and names from their structure.
class Speller {
 public:
  enum class Style : std::uint8_t {
    Source,   ///< Compiles in any scope. Fails for what cannot be named there.
    Display,  ///< For rules and reports: no leading `::`, no inline namespaces. Never fails.
  };
  using Text = std::optional<std::string>;

  Speller(clang::ASTContext& context, Style style) : context_(context), style_(style) {}

  Text type(clang::QualType type) { return declare(type.getCanonicalType(), ""); }
  /// A form of the type that can stand before `(` or `{`, or after `operator`.
  Text simpleType(clang::QualType type);
  /// The qualified name, with a class or variable template's arguments but not a function template's.
  Text name(const clang::NamedDecl& declaration);
  /// What goes before the name of a member of this scope: `::api::Pen::`.
  Text prefix(const clang::DeclContext& scope, clang::DeclarationName member);
  /// `<int, 3>`
  Text arguments(llvm::ArrayRef<clang::TemplateArgument> arguments);
  Text argument(const clang::TemplateArgument& argument);
  Text integer(const llvm::APSInt& value, clang::QualType type);
  /// A number, or the braced members of an aggregate.
  Text value(const clang::APValue& constant, clang::QualType type);

  /// Remembers an alias as a way to name its type, should that be private or unnamed.
  void noteAlias(const clang::TypedefNameDecl& alias);
  /// The declaration whose name a class or enum goes by: itself, or an alias.
  const clang::NamedDecl& namer(const clang::TagDecl& tag);

 private:
  Text declare(clang::QualType type, const std::string& declarator);
  Text declareFunction(const clang::FunctionProtoType& function, const std::string& declarator);
  Text leaf(const clang::Type& type);
  Text converted(const std::string& literal, clang::QualType type);
  [[nodiscard]] Text unspeakable() const { return style_ == Style::Display ? Text("...") : std::nullopt; }
  Text tagName(const clang::TagDecl& tag);
  Text ownName(const clang::TagDecl& tag);
  Text aliasName(const clang::TagDecl& tag);

  struct TagName {
    std::string text;
    const clang::NamedDecl* namer = nullptr;
  };

  clang::ASTContext& context_;
  Style style_;
  llvm::DenseMap<const clang::Decl*, TagName> tags_;
  llvm::DenseMap<const clang::Decl*, llvm::SmallVector<const clang::TypedefNameDecl*, 1>> aliases_;
  llvm::SmallPtrSet<const clang::Decl*, 8> resolving_;
};

/// The arguments with their packs opened.
std::vector<clang::TemplateArgument> flatten(llvm::ArrayRef<clang::TemplateArgument> arguments);
/// An instance's flattened arguments, without the last ones if those are the defaults.
std::vector<clang::TemplateArgument> essentialArguments(const clang::ClassTemplateSpecializationDecl& instance);
/// In namespace `std`, or in one that is reserved for its implementation.
bool isStandard(const clang::Decl& declaration);
bool isPublic(const clang::Decl& declaration);
/// For printing what the header wrote.
clang::PrintingPolicy writtenPolicy(const clang::ASTContext& context);

}  // namespace sunda::read

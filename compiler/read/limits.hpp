#pragma once

#include <clang/AST/DeclTemplate.h>

#include <optional>
#include <string>

/// A template's members can mention ever new instances: `Box<Box<T>>`, `Vec<N + 1>`. These limits end that.
/// They apply only to instances that are reached through another instance's members.
namespace sunda::read {

constexpr unsigned maxNesting = 8;   ///< Levels of template arguments, defaults aside.
constexpr unsigned maxChain = 6;     ///< Instances in a row, each reached only through the one before.
constexpr unsigned maxFamily = 200;  ///< Instances that descend from one that the headers name.
constexpr unsigned maxInstances = 20'000;

/// How an instance was reached.
struct Lineage {
  const clang::Decl* origin = nullptr;  ///< The instance that starts the chain; null outside any instance.
  unsigned chain = 0;
};

class Limits {
 public:
  /// Counts an instance that a member of another mentions, or says which limit it would break.
  std::optional<std::string> admit(const clang::ClassTemplateSpecializationDecl& instance, const Lineage& lineage);

 private:
  unsigned nestingOf(clang::QualType type);

  llvm::DenseMap<const clang::Type*, unsigned> nestings_;
  llvm::DenseMap<const clang::Decl*, unsigned> familySizes_;
  unsigned total_ = 0;
};

}  // namespace sunda::read

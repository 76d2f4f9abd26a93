#pragma once

#include <clang/AST/DeclTemplate.h>

#include <optional>
#include <string>

/// A template's members can mention ever new instances: `Box<Box<T>>`, `Vec<N + 1>`. These limits end that.
/// They apply only to instances that are reached through another instance's members.
namespace sunda::read {

class Catalog;

constexpr unsigned maxNesting = 8;   ///< Levels of template arguments, defaults aside.
constexpr unsigned maxChain = 6;     ///< Instances in a row, each reached only through the one before.
constexpr unsigned maxFamily = 200;  ///< Instances that descend from one that the headers name.
constexpr unsigned maxInstances = 20'000;

/// How an instance was reached.
struct Lineage {
  const clang::ClassTemplateSpecializationDecl* origin = nullptr;  ///< It starts the chain. Null outside any instance.
  unsigned chain = 0;
};

/// What a class would add to the binding, with those of its bases that are not in it yet.
struct Weight {
  unsigned classes = 0;
  unsigned methods = 0;
};

Weight weightOf(const clang::CXXRecordDecl& record, const Catalog& catalog);

class Limits {
 public:
  /// Without `hasBudgets`, only the limits above apply.
  Limits(const Catalog& catalog, bool hasBudgets) : catalog_(catalog), hasBudgets_(hasBudgets) {}

  /// Counts an instance that a member of `user` mentions, or says which limit it would break. The instance may become
  /// the origin of its `lineage`.
  std::optional<std::string> admit(const clang::ClassTemplateSpecializationDecl& instance,
                                   const clang::CXXRecordDecl& user, Lineage& lineage);
  /// Gives an instance that nothing asked for the small budget for its family.
  void noteProposed(const clang::CXXRecordDecl& instance) { proposed_.insert(instance.getCanonicalDecl()); }

 private:
  struct Spending {
    Weight weight;
    unsigned refusals = 0;
  };
  struct Family {
    unsigned instances = 0;
    Spending large;  ///< Of each budget.
    Spending small;
  };

  std::optional<std::string> spend(const clang::ClassTemplateSpecializationDecl& instance,
                                   const clang::CXXRecordDecl& user, const Lineage& lineage);
  bool wraps(const clang::ClassTemplateSpecializationDecl& instance, const clang::CXXRecordDecl& user);
  [[nodiscard]] bool isBound(const clang::CXXRecordDecl& record) const;
  bool hasAlias(const clang::ClassTemplateSpecializationDecl& instance);
  unsigned nestingOf(clang::QualType type);

  const Catalog& catalog_;
  bool hasBudgets_;
  llvm::DenseMap<const clang::Type*, unsigned> nestings_;
  llvm::DenseMap<const clang::Decl*, Family> families_;
  llvm::DenseSet<const clang::Decl*> proposed_;
  llvm::DenseSet<const clang::Decl*> wrappers_;  ///< Templates.
  llvm::DenseSet<const clang::DeclContext*> searchedForAliases_;
  llvm::DenseSet<const clang::Decl*> aliased_;
  unsigned total_ = 0;
};

}  // namespace sunda::read

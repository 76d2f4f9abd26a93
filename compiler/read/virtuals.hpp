#pragma once

#include <llvm/ADT/IntEqClasses.h>

#include "api/api.hpp"
#include "read/catalog.hpp"

namespace sunda::read {

/// Lists the methods that a subclass could override, and groups those that override each other.
class Virtuals {
 public:
  explicit Virtuals(Catalog& catalog) : catalog_(catalog) {}

  void read(const clang::CXXRecordDecl& definition, api::Record& record);
  /// Gives the groups their final numbers. Until now, one method that overrides two could still join them.
  void finish();

 private:
  unsigned groupOf(const clang::CXXMethodDecl& method);

  Catalog& catalog_;
  llvm::DenseMap<const clang::Decl*, unsigned> numbers_;
  llvm::IntEqClasses groups_;
};

}  // namespace sunda::read

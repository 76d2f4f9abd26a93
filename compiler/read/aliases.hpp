#pragma once

#include <vector>

#include "read/catalog.hpp"

namespace sunda::read {

/// Every public alias of a class outside templates, in any header.
class Aliases {
 public:
  /// Also gives them to the catalog, as names for private and unnamed types.
  Aliases(Catalog& catalog, bool keepsTagNames);

  /// Lists those from the root headers and from the class's own library, and finds its typedef name.
  void read(const Reached& reached);

 private:
  void collect(const clang::DeclContext& scope);

  Catalog& catalog_;
  bool keepsTagNames_;
  llvm::DenseMap<const clang::Decl*, std::vector<const clang::TypedefNameDecl*>> aliases_;
};

}  // namespace sunda::read

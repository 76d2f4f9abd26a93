#include "read/initializers.hpp"

#include <clang/AST/Attr.h>
#include <clang/AST/DeclCXX.h>

namespace sunda::read {

std::vector<std::string> skippedInitializers(const clang::DeclContext& scope,
                                             const std::function<bool(std::string_view)>& isSkipped) {
  std::vector<std::string> names;
  for (const clang::Decl* declaration : scope.decls()) {
    const auto* variable = llvm::dyn_cast<clang::VarDecl>(declaration);
    if (llvm::isa<clang::NamespaceDecl, clang::LinkageSpecDecl, clang::CXXRecordDecl>(declaration)) {
      llvm::append_range(names, skippedInitializers(*llvm::cast<clang::DeclContext>(declaration), isSkipped));
    } else if ((variable != nullptr && variable->hasInit() && !variable->isConstexpr()) ||
               declaration->hasAttr<clang::ConstructorAttr>()) {
      std::string name = llvm::cast<clang::NamedDecl>(declaration)->getQualifiedNameAsString();
      if (isSkipped(name)) names.push_back(std::move(name));
    }
  }
  return names;
}

}  // namespace sunda::read

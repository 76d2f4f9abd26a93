#pragma once

#include <clang/AST/Decl.h>

namespace sunda::driver {

/// Has each of these functions that frees or adopts an object say so as it runs. Call it once the whole source has been
/// read, since a destructor that comes later may show what a method adopts.
void addFateNotes(clang::ASTContext& context, llvm::ArrayRef<clang::FunctionDecl*> definitions);

}  // namespace sunda::driver

#pragma once

#include "read/proposals/arguments.hpp"

namespace sunda::read {

/// Reaches the instances that the headers suggest for class templates that have none, within a budget.
void proposeClasses(Catalog& catalog, llvm::ArrayRef<const clang::ClassTemplateDecl*> patterns);

/// Reports a class template that has no instance. With `triesExamples`, the rule that it gives has real arguments.
void reportClass(Catalog& catalog, const clang::ClassTemplateDecl& pattern, bool triesExamples);

}  // namespace sunda::read

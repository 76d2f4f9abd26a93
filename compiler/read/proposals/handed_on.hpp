#pragma once

#include <clang/AST/DeclTemplate.h>

#include <vector>

#include "api/api.hpp"

namespace sunda::read {

/// The kinds of function pointer that a template can hand on its parameter of the type at `place` as.
std::vector<clang::QualType> functionPointersFor(const clang::FunctionTemplateDecl& pattern, unsigned place);

/// Gives an instance's parameters the typedefs that its arguments were written with, since those name Java's classes.
void restoreTypedefs(api::Function& instance);

}  // namespace sunda::read

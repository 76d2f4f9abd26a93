#pragma once

#include <optional>

#include "api/api.hpp"
#include "read/catalog.hpp"

namespace sunda::read {

/// Reaches every class and enum in the type. `substituted` is for the arguments of a function template.
api::Type readType(Catalog& catalog, clang::QualType type, const LongSpelling& substituted = {});

/// Reads flattened template arguments as they were written.
std::vector<api::Type> readArguments(Catalog& catalog, const clang::TemplateDecl& pattern,
                                     llvm::ArrayRef<clang::TemplateArgument> arguments,
                                     const WrittenArguments& written);

/// The low 64 bits, sign- or zero-extended.
std::int64_t bitsOf(const llvm::APSInt& value);

}  // namespace sunda::read

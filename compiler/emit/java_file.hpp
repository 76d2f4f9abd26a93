#pragma once

#include <cstdint>
#include <string>

#include "api/products.hpp"
#include "binding/table.hpp"
#include "emit/imports.hpp"
#include "emit/surroundings.hpp"

namespace sunda::emit {

/// Prints a top-level class with all that is nested in it.
JavaFile printJavaFile(const binding::Class& type, const Package& package,
                       const binding::SlotLayout& layout);

/// Prints the class that loads the native library and holds `LIB$`. `library` is its bare name,
/// such as `sunda_api`.
api::SourceFile printNatives(const binding::Binding& binding, const std::string& library,
                             std::uint64_t fingerprint, const std::vector<std::string>& platforms);

/// `a/b/` for the package `a.b`.
std::string folderOf(std::string package);

/// A class for a package that has no other, as when the headers declare only functions.
api::SourceFile printPlaceholder(const std::string& package);

}  // namespace sunda::emit

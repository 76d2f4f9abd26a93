#pragma once

#include <optional>

#include "read/catalog.hpp"

/// A class that checks a format string at compile time takes only literals, which Java cannot give. It usually has a
/// way in for other strings too:
///
///     struct Unchecked { std::string_view text; };
///     template <class... Args> struct Format { consteval Format(const char*); Format(Unchecked); };
namespace sunda::read {

/// `Unchecked`, for a parameter of such a class in an instance of a function template. Otherwise null.
clang::QualType uncheckedFormatOf(TranslationUnit& unit, const clang::ParmVarDecl& parameter);

/// The type that such a parameter is bound with: a string, which the thunk casts to `Unchecked`.
std::optional<api::Type> readFormatString(Catalog& catalog, const clang::ParmVarDecl& parameter);

}  // namespace sunda::read

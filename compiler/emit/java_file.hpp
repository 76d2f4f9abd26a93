#pragma once

#include <set>
#include <string>

#include "api/products.hpp"
#include "binding/binding.hpp"
#include "emit/table.hpp"

namespace sunda::emit {

/// Prints a top-level class with all that is nested in it.
api::SourceFile printJavaFile(const binding::Class& type, const binding::Binding& binding,
                              const std::set<std::string>& packageClasses, Table& table);

/// Prints the class that loads the native library and holds `LIB$`.
api::SourceFile printNatives(const binding::Binding& binding, std::uint64_t fingerprint);

}  // namespace sunda::emit

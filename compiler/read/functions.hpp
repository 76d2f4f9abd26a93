#pragma once

#include <optional>

#include "api/api.hpp"
#include "read/catalog.hpp"

namespace sunda::read {

/// A function, and the way in which the API offers it.
struct Callable {
  const clang::FunctionDecl* function = nullptr;
  /// What gives it its scope and access: itself, its template, or a using-declaration's shadow.
  const clang::NamedDecl* via = nullptr;
  /// The class that it is a hidden friend of.
  const api::Record* befriender = nullptr;
  /// For an instance of a template, the arguments that were asked for. Null if all are defaults.
  const WrittenArguments* arguments = nullptr;
};

/// Returns nothing for one that cannot be called, and records a skip unless it is deleted.
std::optional<api::Function> readFunction(Catalog& catalog, const Callable& callable);

/// Reads a function whatever may be wrong with calling it. Its result must not be left to deduce.
api::Function readSignature(Catalog& catalog, const Callable& callable);

/// The function's name, scope and place.
api::Declaration describeFunction(Catalog& catalog, const Callable& callable);

}  // namespace sunda::read

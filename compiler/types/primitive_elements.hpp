#pragma once

#include <optional>
#include <string>

#include "types/container.hpp"

/// Quicker members for containers of primitives. Each does nothing for other elements. Where the general member has
/// the same signature, add it afterwards: it stands by for a container that these do not compile for.
namespace sunda::types {

/// Whether a Java array of its primitive has the same bytes as a C++ array of it.
bool isLikeJavaArray(const api::Type& element);

/// `get(i)` and `put(i, value)` of a standard vector, as memory accesses in Java.
void addDirectAccess(Container& container, const api::Type& element);
/// `T[] get()`, as one copy.
void addBulkRead(Container& container, const api::Type& element, MaybeSlot size);
/// A statement that copies the array `values` over as many elements.
std::optional<std::string> bulkWrite(Container& container, const api::Type& element);
/// `data()` of a standard vector or array: a typed pointer to its own memory.
void addDataView(Container& container, const api::Type& element, MaybeSlot size);

}  // namespace sunda::types

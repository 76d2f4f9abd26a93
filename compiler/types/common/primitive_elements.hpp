#pragma once

#include <optional>

#include "types/common/container.hpp"

/// Quicker members for containers of primitives. Each does nothing for other elements. Where a
/// general member has the same signature, add that afterwards: it serves if these do not compile.
namespace sunda::types {

/// `get(i)` and `put(i, value)` of a standard vector, as memory accesses in Java.
void addDirectAccess(Container& container, const api::Type& element);
/// `T[] get()`, as one copy.
void addBulkRead(Container& container, const api::Type& element, const MaybeSlot& size);
/// A step that copies an array over as many elements.
std::optional<java::Expr> bulkWrite(const Container& container, const api::Type& element,
                                    const java::Expr& array);
/// `data()` of a standard vector or array: a typed pointer to its own memory.
void addDataView(Container& container, const api::Type& element, const MaybeSlot& size);

}  // namespace sunda::types

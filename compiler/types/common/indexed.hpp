#pragma once

#include <string>

#include "types/common/container.hpp"

/// The members of containers that have an index: vectors, deques, arrays and spans.
namespace sunda::types {

struct Indexed {
  MaybeSlot size;
  MaybeSlot get;
  MaybeSlot put;
};

/// `empty`, `size`, `get(i)` and `put(i, value)`. `at` is the C++ function that checks an index.
Indexed addIndexed(Container& container, const api::Type& element, std::string_view at);
/// `name(i, value)`, which assigns to `place`. That has the index as its first argument.
MaybeSlot addSetter(Container& container, const std::string& name, const api::Type& element,
                    const cpp::Code& place);

/// `front`, `back`, `iterator` and `toString`.
void addReaders(Container& container, const api::Type& element, const Indexed& indexed);
/// `T[] get()`.
void addToArray(Container& container, const api::Type& element, const Indexed& indexed);
/// `T[] get()`, whose element at the counter is `element`.
binding::Method toArray(const java::Type& array, const java::Expr& element);

}  // namespace sunda::types

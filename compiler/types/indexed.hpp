#pragma once

#include <string>

#include "types/container.hpp"

/// The members of containers that have an index: vectors, deques, arrays and spans.
namespace sunda::types {

struct Indexed {
  MaybeSlot size;
  MaybeSlot get;
  MaybeSlot put;
};

/// `empty`, `size`, `get(i)` and `put(i, value)`. `at` is the C++ function that checks an index.
Indexed addIndexed(Container& container, const api::Type& element, const std::string& at);
/// A member that assigns its last parameter to `place`, a C++ expression in which `$0` is the index `i`.
MaybeSlot addSetter(Container& container, const std::string& name, const api::Type& element, const std::string& place);

/// `front`, `back`, `iterator` and `toString`.
void addReaders(Container& container, const api::Type& element, const Indexed& indexed);
/// `T[] get()`.
void addToArray(Container& container, const api::Type& element, const Indexed& indexed);

}  // namespace sunda::types

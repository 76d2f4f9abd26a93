#pragma once

#include "binding/native/slot.hpp"
#include "types/context.hpp"

/// What the runtime is told of the memory that a class owns, so that it can check views into that.
namespace sunda::types {

/// Whether a result of this type may point at something that such an object can move or free.
bool mayOwn(const api::Record& holder, const api::Type& result, const Context& context);

/// The class's shape, and those that it leads to, for Shape.java.
binding::Slot shapeSlot(const api::Record& record);

/// Where an iterator or span has its pointers, in one number. With `isPair`, a second one follows.
binding::Slot positionsSlot(const api::Type& iterator, bool isPair = false);

/// Whether a view of a const object of this class refuses writes. A mutable member may be written,
/// and a handle is only const itself.
bool canBeConstant(const api::Record& record, const Context& context);

}  // namespace sunda::types

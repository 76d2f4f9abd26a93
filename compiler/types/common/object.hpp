#pragma once

#include <memory>
#include <optional>

#include "types/context.hpp"
#include "types/conversion.hpp"

/// The parts of conversions for objects whose records have Java classes.
namespace sunda::types {

/// The address of the wrapper kValue, as an object of this class.
java::Expr objectWord(const api::Record& record, bool mayBeNull, const Context& context);
java::Expr addressOfThis(const api::Record& record, const Context& context);

/// A wrapper for the object at `address`: of its most derived class, unless it is exactly this one.
java::Expr wrapperFor(const api::Record& record, const java::Expr& address, bool isExact,
                      const Context& context);

/// The slot that says how to free such an object from `new`.
binding::Slot ownership(const api::Record& record, const Context& context);
/// The same for one that `destroy` frees.
binding::Slot ownership(const api::Record& record, const cpp::Thunk& destroy,
                        const Context& context);

/// Hands Java the object that kValue has just made with `new`, in `wrapper`.
Result newObjectResult(const api::Record& record, const java::Expr& wrapper,
                       const binding::Slot& ownership, const Context& context);
/// The same for a Java constructor.
Result constructorResult(const api::Record& record, const Context& context);

/// How a new object of this class depends on what it was made from.
Dependence dependenceOf(const api::Record& record, const Declarations& declarations);

/// The conversions of an object by value, reference or pointer. Nothing for any other type.
std::optional<Argument> objectArgument(const api::Type& type, const Use& use,
                                       const Context& context);
std::optional<Result> objectResult(const api::Type& type, const Use& use, const Context& context);

}  // namespace sunda::types

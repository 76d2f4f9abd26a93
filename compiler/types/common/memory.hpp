#pragma once

#include <cstdint>
#include <string>

#include "types/conversion.hpp"

/// The parts of conversions for whatever crosses as its address.
namespace sunda::types {

/// The C++ halves for a pointer or a reference.
Argument addressArgument(const api::Type& type);
Result addressResult(const api::Type& type);
/// The C++ half for a parameter that takes a copy of the object at an address.
cpp::Code passedByValue(const api::Type& type);

/// Passes the address of any wrapper of this class, if it has room for `count` elements.
ArgumentMapping pointerMapping(const java::Type& wrapper, const api::Type& type,
                               std::uint64_t count = 0);

/// The value, checked for `null`.
java::Expr presentValue();

/// A result that points into its source, unless a rule says that it is independent of that.
/// `wrapper` is one for it to fill, and `count` is zero if the number of elements is unknown.
Result viewResult(const java::Type& mapped, const java::Expr& wrapper, const api::Type& type,
                  const Use& use, std::uint64_t count = 0);
/// The same for memory that is no C++ object. If a rule says that Java owns it, `free` frees it.
Result memoryResult(const java::Type& mapped, const api::Type& type, const Use& use,
                    std::uint64_t count = 0);

/// The slot that `step::own` takes.
binding::Slot ownershipSlot(const cpp::Thunk& destroy, std::uint64_t size,
                            protocol::Nature nature = protocol::Nature::Ordinary);
/// The thunk that frees a `type` from `new`.
cpp::Thunk destroyThunk(const java::Type& owner, const std::string& type,
                        cpp::Headers headers = {});
/// A result that Java owns, in a new wrapper of this class.
ResultMapping owningMapping(const java::Type& mapped, const binding::Slot& ownership);

}  // namespace sunda::types

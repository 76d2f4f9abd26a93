#pragma once

#include <string>
#include <vector>

#include "types/context.hpp"

namespace sunda::types {

/// The Java word for the address of `$0` as an object of this class.
std::string objectWord(const api::Record& record, bool mayBeNull, Context& context);

/// A wrapper for the object at `address`: of its most derived class, unless it `isExact`ly this one.
std::string wrapperFor(const api::Record& record, const std::string& address, bool isExact, Context& context);

/// The slot that Library.own takes: how to free a `cpp` from `new`, its size, and whether it is thread-bound.
binding::SlotId ownership(const api::Record& record, Context& context);
binding::SlotId ownership(const api::Record& record, const std::string& cpp, const std::vector<api::Snippet>& snippets,
                          Context& context);

/// Both halves of handing Java an object that `$0` has just made with `new`. The Java half fills in `wrapper`.
Result newObjectResult(const api::Record& record, const std::string& wrapper, binding::SlotId ownership,
                       Context& context);

/// How a new object of this class depends on what it was made from.
Result::Link linkOf(const api::Record& record, Context& context);

}  // namespace sunda::types

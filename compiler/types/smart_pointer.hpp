#pragma once

#include <string>

#include "types/context.hpp"

namespace sunda::types {

bool isUniquePointer(const api::Record& record, Context& context);

/// Both halves of handing Java the `std::shared_ptr` `$0` to this class. The Java half fills in `wrapper`.
Result sharedResult(const api::Record& record, const std::string& wrapper, Context& context);

}  // namespace sunda::types

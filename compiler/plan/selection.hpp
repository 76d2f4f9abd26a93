#pragma once

#include "types/declarations.hpp"

namespace sunda::plan {

/// False for a standard base such as `enable_shared_from_this`, which would be an empty superclass.
bool isUsefulBase(const api::Record& record, const types::Declarations& declarations);

}  // namespace sunda::plan

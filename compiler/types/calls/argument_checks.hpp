#pragma once

#include "types/calls/call.hpp"

namespace sunda::types {

/// The statements that refuse bad arguments, before any is converted.
java::Block argumentChecks(const Call& call, const Overload& overload);

/// The wrapper `value` of the result, with its length where that is known.
java::Expr boundedResult(const Call& call, const Overload& overload, const java::Expr& value);

}  // namespace sunda::types

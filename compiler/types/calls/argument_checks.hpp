#pragma once

#include "types/calls/call.hpp"

namespace sunda::types {

/// The statements that refuse bad arguments, before any is converted.
java::Block argumentChecks(const Call& call, const Overload& overload);

/// Those that only the call itself shows to be bad.
java::Block checksAfterCall(const Call& call, const Overload& overload);

/// The body, and what keeps the memory of its typed pointers for an exception that points into it.
java::Block keepingForThrown(const Call& call, const Overload& overload, java::Block body);

/// The wrapper `value` of the result, with its length where that is known.
java::Expr boundedResult(const Call& call, const Overload& overload, const java::Expr& value);

}  // namespace sunda::types

#pragma once

#include "types/calls/call.hpp"

namespace sunda::types {

/// Whether a view or a borrower that is got from such an object is checked against its members.
bool isWatched(const api::Record& source, const api::Type& type, Dependence dependence,
               const Context& context);

/// The statements that refuse a write to a const object.
java::Block viewChecks(const Call& call, const Overload& overload);

/// The wrapper `value` of the result, made to end when what it points into moves.
java::Expr guardedResult(const Call& call, const Overload& overload, const java::Expr& value);

/// The statements that end the views which the call has invalidated.
java::Block viewEndings(const Call& call, const Overload& overload);

/// Whether a callback may be lent an object of this class, which may be null, that Java owns.
bool isLendable(const api::Record* record, const Context& context);

}  // namespace sunda::types

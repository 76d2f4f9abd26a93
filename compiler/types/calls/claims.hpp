#pragma once

#include "types/calls/call.hpp"

/// Raw pointers that come back, and that Java may free. See `Claim`.
namespace sunda::types {

bool ownsResult(const Contract& contract);
/// Makes an independent view of the callable's result into an owner.
void claimResult(Result& view, const binding::Class& owner, const Callable& callable,
                 const Context& context);
/// The finished wrapper of a result that stays a view, with what its close must do.
java::Expr closableResult(const Call& call, const Overload& overload, const java::Expr& value,
                          const java::Expr& word);
/// Frees an owned result of which Java took only a copy.
java::Block freeingCopiedResult(const Call& call, const Overload& overload, const java::Expr& word);

/// Has the wrapper that is passed for a `T**` take what C++ leaves there.
void claimOutput(Argument& argument, const api::Type& type, const Claim& claim,
                 const binding::Class& owner, const Context& context);

}  // namespace sunda::types

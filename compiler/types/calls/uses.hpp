#pragma once

#include "types/calls/callable.hpp"

/// The steps of `bindCallable`, for those who choose a callable's conversions themselves.
namespace sunda::types {

/// What the contract says of the parameter at `i`.
Use useOfArgument(const Callable& callable, std::size_t i);

/// The result's conversion, under the contract.
Converted<Result> resultOf(const binding::Class& owner, const Callable& callable,
                           const Context& context);

}  // namespace sunda::types

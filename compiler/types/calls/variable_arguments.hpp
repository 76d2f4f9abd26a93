#pragma once

#include "types/calls/call.hpp"

/// The two halves of a call's word for C's `...`.
namespace sunda::types {

/// Java's word. It is zero for a method that has no varargs.
java::Expr variableArgumentsWord(const Call& call, const Overload& overload);

/// The thunk's statement that lays them out, and the C++ arguments that then pass them.
cpp::Code variableArgumentsDeclaration(const Call& call, cpp::Hole word);
cpp::Code spreadVariableArguments();

}  // namespace sunda::types

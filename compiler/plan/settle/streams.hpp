#pragma once

#include "binding/binding.hpp"

namespace sunda::plan {

/// Whether it is one of the overloads for `java.io`'s streams.
bool takesJavaStream(const binding::Method& method);

/// Has such an overload take `AutoCloseable` where it would make a call with `null` ambiguous.
void widenStreamOverloads(binding::Binding& binding);

}  // namespace sunda::plan

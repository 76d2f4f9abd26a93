#pragma once

#include "binding/members.hpp"

/// The methods that generated classes inherit, and that a C++ name could clash with. Those that
/// clash whatever their parameters are, `java::methodName` has already renamed.
namespace sunda::plan {

bool isObjectMethod(const binding::Signature& signature);
bool isPointerMethod(const binding::Signature& signature);

}  // namespace sunda::plan

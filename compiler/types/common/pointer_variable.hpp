// A `T**` or `T*&` argument: the address of a variable with the pointer in it, which C++ may
// change.
#pragma once

#include "binding/java/steps.hpp"
#include "types/family.hpp"

namespace sunda::types {

/// For a reference, `null` is a null pointer in the variable. For a `T**`, there is then no
/// variable.
inline java::Expr variableOrNull(const java::Expr& address, bool isReference) {
  static constexpr java::Step kReferable{java::kScratch, "referable"};
  return isReference ? kReferable(address) : address;
}

/// Takes the mapping of the pointer itself.
inline java::Expr variableFor(const ArgumentMapping& pointer, bool isReference) {
  static constexpr java::Step kPointing{java::kScratch, "pointing"};
  if (pointer.isObject) return variableOrNull(kPointing(java::kValue, pointer.word), isReference);
  const java::Expr variable = java::step::block(pointer.word);
  const java::Expr isNull = java::binary(java::kValue, java::Operator::Equal, java::kNull);
  return isReference ? variable : java::conditional(isNull, java::number(0), variable);
}

}  // namespace sunda::types

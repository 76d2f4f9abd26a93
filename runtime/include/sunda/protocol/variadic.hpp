// The arguments for C's `...`.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

namespace sunda {

/// How many a call can have.
inline constexpr word kMostVariableArguments = 32;

/// What Java passes for them. A word for each follows: an integer, an address or the bits of a double.
struct VariableArgumentList {
  word count;
  /// A bit for each that is a double. The lowest is for the first.
  word doubles;
};
static_assert(offsetof(VariableArgumentList, count) == 0);
static_assert(offsetof(VariableArgumentList, doubles) == 8);
static_assert(sizeof(VariableArgumentList) == 16);

}  // namespace sunda

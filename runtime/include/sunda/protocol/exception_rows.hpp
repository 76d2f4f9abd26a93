// The classes that C++ may throw.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

#include <array>

namespace sunda::protocol {

/// One of a list that starts with their number. A class comes before its bases.
template <class Cell>
struct ThrowableClass {
  /// The slot of its ClassDescriptor.
  Cell descriptor;
  /// The thunk that gives it, or zero.
  Cell typeInfo;
  /// The thunk that gives an object's message as a TextBlock, or zero.
  Cell message;

  [[nodiscard]] std::array<Cell, 3> cells() const { return {descriptor, typeInfo, message}; }
};

}  // namespace sunda::protocol

// Standard streams over Java's.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

#include <array>

namespace sunda::protocol {

/// The thunks of a `std::istream` or `std::ostream` that calls Java.
template <class Cell>
struct StreamThunks {
  /// From a PeerArgument.
  Cell make;
  Cell destroy;
  /// Resets its state bits.
  Cell clear;
  /// Of an input stream: forgets up to so many bytes that it has read ahead, and gives how many. Else zero.
  Cell dropUnread;

  [[nodiscard]] std::array<Cell, 4> cells() const { return {make, destroy, clear, dropUnread}; }
};

}  // namespace sunda::protocol

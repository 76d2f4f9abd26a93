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
  /// Resets its state bits, and fills a string stream.
  Cell startCall;
  /// Of a string stream for output: gives Java what it has. Else zero.
  Cell endCall;
  /// Of an input stream: forgets up to so many bytes that it has read ahead, and gives how many. Else zero.
  Cell dropUnread;

  [[nodiscard]] std::array<Cell, 5> cells() const { return {make, destroy, startCall, endCall, dropUnread}; }
};

}  // namespace sunda::protocol

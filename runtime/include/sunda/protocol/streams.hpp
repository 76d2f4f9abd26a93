// Standard streams over Java's.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

namespace sunda {

/// What a C++ stream asks of its Java one. Each has two arguments, and gives zero if Java has thrown.
enum class StreamCall : unsigned char {
  /// (address, count): gives how many it read, which is fewer only at the end.
  Read,
  /// (address, capacity): reads one byte, or more if Java can take them back. Gives how many.
  Fill,
  /// (address, count): gives the count.
  Write,
  /// Gives one.
  Flush,
  /// (offset, StreamOrigin): gives the new position plus one, or zero if the stream cannot go there.
  Seek,
};

/// What an offset in a stream is counted from.
enum class StreamOrigin : unsigned char {
  Start,
  Here,
  End,
};

}  // namespace sunda

// Arguments that lead back into Java.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

namespace sunda {

/// What a Peer is made from.
struct PeerArgument {
  /// Java releases it after the call, unless C++ has zeroed it.
  word id;
  /// One flag for each virtual method.
  const bool* overridden;
};
static_assert(offsetof(PeerArgument, id) == 0);
static_assert(offsetof(PeerArgument, overridden) == 8);
static_assert(sizeof(PeerArgument) == 16);

/// The copies that C++ has of one std::function that calls Java.
struct FunctionCopies {
  word count;
  /// Of their closures. With one copy, its std::function holds this word.
  word addressSum;
};
static_assert(offsetof(FunctionCopies, count) == 0);
static_assert(offsetof(FunctionCopies, addressSum) == 8);
static_assert(sizeof(FunctionCopies) == 16);

/// What Java passes for a std::function that is not empty.
struct FunctionArgument {
  word function;
  /// It was made for this call, so C++ may move from it.
  word isTemporary;
};
static_assert(offsetof(FunctionArgument, function) == 0);
static_assert(offsetof(FunctionArgument, isTemporary) == 8);
static_assert(sizeof(FunctionArgument) == 16);

}  // namespace sunda

// What only hand-written `native` methods use.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

namespace sunda {

/// What Java gives an adapter, and what that gives back.
struct Adapted {
  word data;
  word size;
  word owner;
  /// Frees the owner. Zero if there is none.
  word deleter;
};
static_assert(offsetof(Adapted, data) == 0);
static_assert(offsetof(Adapted, size) == 8);
static_assert(offsetof(Adapted, owner) == 16);
static_assert(offsetof(Adapted, deleter) == 24);
static_assert(sizeof(Adapted) == 32);

/// For a method with @Raw.
struct RawCall {
  /// JNI's `JavaVM*`.
  word vm;
  /// A reference to the receiver, or else to the class.
  word subject;
  /// A global reference to the exception that C++ has left.
  word thrown;
};
static_assert(offsetof(RawCall, vm) == 0);
static_assert(offsetof(RawCall, subject) == 8);
static_assert(offsetof(RawCall, thrown) == 16);
static_assert(sizeof(RawCall) == 24);

}  // namespace sunda

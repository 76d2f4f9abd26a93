// Objects that a call may adopt or free.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

namespace sunda {

/// What the code that is added to a visible body says of an object. Each is the number of a bit in a Watchpoint.
enum class Note : unsigned char {
  /// A function has begun whose every use of the object is noted.
  Entered,
  /// Its address went somewhere that is not known to own it.
  Stored,
  /// Its address went where no note follows it.
  Lost,
  Taken,
  Freed,
  /// A local smart pointer that had it has let go.
  Released,
};

/// An object that Java has handed to a call which is still running.
struct Watchpoint {
  word start;
  word end;
  word notes;
  Watchpoint* next;
};
static_assert(offsetof(Watchpoint, start) == 0);
static_assert(offsetof(Watchpoint, end) == 8);
static_assert(offsetof(Watchpoint, notes) == 16);
static_assert(offsetof(Watchpoint, next) == 24);
static_assert(sizeof(Watchpoint) == 32);

}  // namespace sunda

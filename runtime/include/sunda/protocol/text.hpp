// Strings.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Winvalid-offsetof"

namespace sunda {

/// What Java passes for a string.
struct Text {
  word data;
  word length;
  /// If C++ may change the string: a TextBlock of its new value. If Java may: the function that does.
  word change;
};
static_assert(offsetof(Text, data) == 0);
static_assert(offsetof(Text, length) == 8);
static_assert(offsetof(Text, change) == 16);
static_assert(sizeof(Text) == 24);

/// A Text with room for the string that a thunk makes of it, where that outlasts an exception.
struct LentText : Text {
  /// The one that Java made before it for the same call, or zero.
  word previous;
  /// Set if an exception has left a string in the room.
  word (*destroy)(word self);
  char room[56];
};
static_assert(offsetof(LentText, data) == 0);
static_assert(offsetof(LentText, length) == 8);
static_assert(offsetof(LentText, change) == 16);
static_assert(offsetof(LentText, previous) == 24);
static_assert(offsetof(LentText, destroy) == 32);
static_assert(offsetof(LentText, room) == 40);
static_assert(sizeof(LentText) == 96);

/// The start of a counted string on the heap, which both C++ and a typed pointer use. Lengths are in characters.
struct SharedText {
  word string;
  /// This and the next two are as `look` last saw them.
  word data;
  word length;
  word capacity;
  word (*look)(word self);
  /// Zero if memory is short.
  word (*assign)(word self, word data, word length);
  /// Adds a share, which ends with that list if there is one. Zero likewise.
  word (*share)(word self, word temporaries);
  word (*release)(word self);
};
static_assert(offsetof(SharedText, string) == 0);
static_assert(offsetof(SharedText, data) == 8);
static_assert(offsetof(SharedText, length) == 16);
static_assert(offsetof(SharedText, capacity) == 24);
static_assert(offsetof(SharedText, look) == 32);
static_assert(offsetof(SharedText, assign) == 40);
static_assert(offsetof(SharedText, share) == 48);
static_assert(offsetof(SharedText, release) == 56);
static_assert(sizeof(SharedText) == 64);

/// A string in a block from `malloc`. Its characters and a zero follow.
struct TextBlock {
  word length;
};
static_assert(offsetof(TextBlock, length) == 0);
static_assert(sizeof(TextBlock) == 8);

/// Several strings. A Text for each follows.
struct TextList {
  word count;
};
static_assert(offsetof(TextList, count) == 0);
static_assert(sizeof(TextList) == 8);

}  // namespace sunda

#pragma clang diagnostic pop

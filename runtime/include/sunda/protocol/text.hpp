// Strings.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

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

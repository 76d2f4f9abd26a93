// Containers and spans.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

namespace sunda {

/// What Java passes for a span.
struct Elements {
  /// As the length: `data` is a span object.
  static constexpr word kSpan = -1;
  /// As the length: `data` is a vector.
  static constexpr word kVector = -2;
  word data;
  word length;
};
static_assert(offsetof(Elements, data) == 0);
static_assert(offsetof(Elements, length) == 8);
static_assert(sizeof(Elements) == 16);

/// Bytes that no longer hold the elements that they did.
struct ChangedRange {
  word begin;
  word end;
  /// The elements are still there, but what they own has gone.
  word isOverwritten;
};
static_assert(offsetof(ChangedRange, begin) == 0);
static_assert(offsetof(ChangedRange, end) == 8);
static_assert(offsetof(ChangedRange, isOverwritten) == 16);
static_assert(sizeof(ChangedRange) == 24);

/// What one call did to a container.
struct ChangeSet {
  word endsIterators;
  word endsEverything;
  word count;
  /// From `malloc`. Java frees it.
  ChangedRange* ranges;
};
static_assert(offsetof(ChangeSet, endsIterators) == 0);
static_assert(offsetof(ChangeSet, endsEverything) == 8);
static_assert(offsetof(ChangeSet, count) == 16);
static_assert(offsetof(ChangeSet, ranges) == 24);
static_assert(sizeof(ChangeSet) == 32);

/// The words that a scan has found.
struct WordList {
  /// From the binding's `malloc`. One that a unique pointer has is complemented.
  word* words;
  word count;
  word capacity;
  /// If not zero, a scan only seeks one address, among so many elements of a vector or deque.
  word steps;
  /// It lies from here to `wantedEnd`.
  word wanted;
  word wantedEnd;
  /// Where to start, or -1 for the last. It becomes that of the element, or -1.
  word index;
};
static_assert(offsetof(WordList, words) == 0);
static_assert(offsetof(WordList, count) == 8);
static_assert(offsetof(WordList, capacity) == 16);
static_assert(offsetof(WordList, steps) == 24);
static_assert(offsetof(WordList, wanted) == 32);
static_assert(offsetof(WordList, wantedEnd) == 40);
static_assert(offsetof(WordList, index) == 48);
static_assert(sizeof(WordList) == 56);

/// The start of an iterator that knows its container.
struct CursorHead {
  /// Zero at the end.
  word element;
  word container;
};
static_assert(offsetof(CursorHead, element) == 0);
static_assert(offsetof(CursorHead, container) == 8);
static_assert(sizeof(CursorHead) == 16);

/// The start of a std::vector that has passed `requireEndsFirst`.
struct VectorEnds {
  word begin;
  word end;
};
static_assert(offsetof(VectorEnds, begin) == 0);
static_assert(offsetof(VectorEnds, end) == 8);
static_assert(sizeof(VectorEnds) == 16);

}  // namespace sunda

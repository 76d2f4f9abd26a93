// What the compiler writes into a binding's table, and the runtime reads.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

#include <array>

namespace sunda::protocol {

/// The version of what generated code expects of the runtime, which refuses any other.
inline constexpr int kInterfaceVersion = 2;

/// A thunk with more arguments takes them in a block.
inline constexpr int kMostWords = 12;

/// In a table's tiers.
inline constexpr char kOrdinaryTier = 'o';

/// In a table's tiers.
inline constexpr char kCriticalTier = 'c';

/// In place of a base's offset.
inline constexpr word kVirtualBase = -1;

/// When and where an object may be freed.
enum class Nature : unsigned char {
  Ordinary,
  /// Only on the thread that made it.
  ThreadBound,
  /// Freeing it runs none of the library's code, so the collector may put that off.
  Inert,
};

/// How Java owns the objects of one class.
template <class Cell>
struct OwnedType {
  Cell deleter;
  Cell size;
  Cell nature;

  [[nodiscard]] std::array<Cell, 3> cells() const { return {deleter, size, nature}; }
};

/// A class. A BaseDescriptor for each base follows, then the number of Java subclasses, then the slot of each.
template <class Cell>
struct ClassDescriptor {
  Cell size;
  Cell javaName;
  /// Such as "x=0 y=4 ".
  Cell fieldOffsets;
  /// The thunk that gives it, or zero.
  Cell typeInfo;
  Cell isPlain;
  Cell baseCount;

  [[nodiscard]] std::array<Cell, 6> cells() const { return {size, javaName, fieldOffsets, typeInfo, isPlain, baseCount}; }
};

/// One base of a class.
template <class Cell>
struct BaseDescriptor {
  /// Of its ClassDescriptor.
  Cell slot;
  Cell offset;
  /// For a virtual base: the thunk that finds it, or zero.
  Cell upcast;

  [[nodiscard]] std::array<Cell, 3> cells() const { return {slot, offset, upcast}; }
};

/// The thunks of a std::function that calls Java.
template <class Cell>
struct FunctionThunks {
  Cell make;
  Cell destroy;

  [[nodiscard]] std::array<Cell, 2> cells() const { return {make, destroy}; }
};

/// The thunks of one pass over a range.
template <class Cell>
struct WalkThunks {
  Cell destroy;
  Cell step;
  Cell read;

  [[nodiscard]] std::array<Cell, 3> cells() const { return {destroy, step, read}; }
};

}  // namespace sunda::protocol

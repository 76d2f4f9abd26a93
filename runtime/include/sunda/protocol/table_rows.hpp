// What the compiler writes into a binding's table, and the runtime reads.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include "core.hpp"

#include <array>

namespace sunda::protocol {

/// The version of what generated code expects of the runtime, which refuses any other.
inline constexpr int kInterfaceVersion = 4;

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
  /// It has no destructor, so the collector may put its free off.
  Inert,
  /// Its destructor runs none of the library's code, so it may run during any call.
  Quiet,
};

/// How Java owns the objects of one class.
template <class Cell>
struct OwnedType {
  Cell deleter;
  Cell size;
  Cell nature;

  [[nodiscard]] std::array<Cell, 3> cells() const { return {deleter, size, nature}; }
};

/// the slot of each.
template <class Cell>
struct ClassDescriptor {
  Cell size;
  Cell javaName;
  /// Such as "x=0 y=4 ".
  Cell fieldOffsets;
  /// The thunk that gives it, or zero.
  Cell typeInfo;
  Cell isPlain;
  /// A Holdings.
  Cell holdings;
  /// Its destructor may delete an object that it points at.
  Cell mayDelete;
  /// Its destructor may take its address out of an object that it points at.
  Cell mayUnlink;
  /// Its destructor ends the calls that are blocked inside it, and waits for them to leave.
  Cell wakesCalls;
  /// It cannot be copied, so what was made from it is taken to need it.
  Cell isResource;
  Cell baseCount;
  Cell addressMemberCount;

  [[nodiscard]] std::array<Cell, 12> cells() const { return {size, javaName, fieldOffsets, typeInfo, isPlain, holdings, mayDelete, mayUnlink, wakesCalls, isResource, baseCount, addressMemberCount}; }
};

/// How much of what an object points at can be seen.
enum class Holdings : unsigned char {
  /// It has a member that cannot be looked into, such as a container under a lock.
  Hidden,
  /// What is in its AddressMembers may move out of sight, as the first node of a list does.
  Linked,
  /// It leads to memory whose contents are unknown, as a pimpl class does.
  Open,
  /// Objects of the classes that its AddressMembers point at can be nowhere else.
  Whole,
  /// Nor can any other.
  Sealed,
};

/// A member that has addresses.
template <class Cell>
struct AddressMember {
  Cell offset;
  /// How many it is, or zero for a container.
  Cell pointers;
  /// The destructor deletes what it points at.
  Cell isDeleted;
  /// For a container: the thunk that fills a WordList with them, or zero.
  Cell scan;

  [[nodiscard]] std::array<Cell, 4> cells() const { return {offset, pointers, isDeleted, scan}; }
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

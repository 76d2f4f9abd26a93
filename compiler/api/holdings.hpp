#pragma once

#include <cstdint>
#include <string>
#include <vector>

/// What objects point at, and what functions do with the objects that they are given.
namespace sunda::api {

/// A member that has addresses: some pointers in a row, or else a standard container.
struct AddressMember {
  std::uint64_t offset = 0;
  std::uint64_t pointers = 0;
  std::string container;   ///< Its type. Empty if it cannot be named.
  bool isDeleted = false;  ///< The destructor deletes what it points at.
};

/// What can be learnt by looking into an object of a class. Private members count.
struct Holdings {
  /// From least to most. The protocol's `Holdings` says what each means.
  enum class Sight : std::uint8_t { Hidden, Linked, Open, Whole, Sealed };

  Sight sight = Sight::Hidden;
  std::vector<AddressMember> members;
  bool hasUniquePointers = false;
};

/// What the destructor of a class may do, with those of its bases and members.
struct Destruction {
  bool isQuiet = false;     ///< It runs no code but the standard library's, and has no effect but to free memory.
  bool mayDelete = true;    ///< It may delete what the object points at.
  bool mayUnlink = true;    ///< It may take the object's address out of another.
  bool deletesAny = false;  ///< It is seen to delete what a member points at.
};

/// What a function does to the object behind a pointer.
enum class Fate : std::uint8_t {
  Unknown,
  MayBeTaken,  ///< On some paths only.
  Taken,       ///< Something in C++ will free it later.
  MayBeDestroyed,
  Destroyed,
};

/// Where the object comes from that a function gives by a raw pointer.
enum class Origin : std::uint8_t {
  Unknown,
  Existing,  ///< C++ has it too.
  New,       ///< From `new`, and C++ keeps no pointer to it.
  Malloced,  ///< The same, from `malloc` or its kin.
};

}  // namespace sunda::api

#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <vector>

namespace sunda::api {

/// A member that has objects which can go away while the object that it is in lives on.
struct OwningMember {
  /// Each says what is at `offset`.
  enum class Kind : std::uint8_t {
    Vector,  ///< Pointers to the first element, past the last, and past the buffer.
    String,  ///< A pointer to the characters, and their number.
    Block,   ///< A raw pointer to an array that the destructor frees.
    Unique,  ///< A unique pointer, or a raw one that the destructor deletes.
    Shared,  ///< A pointer to the object, and one to its control block.
    Choice,  ///< The value of an optional, or one alternative of a variant.
    Deque,   ///< A pointer to the table of blocks, its size, and the two ends.
    Tree,    ///< The header node of a map or set.
    List,    ///< The header node of a list.
    Hashed,  ///< The pointer to the first node, which follows the number of buckets.
    Base,    ///< The pointer to a virtual table, which has the distance to a virtual base `tag` bytes before it.
  };

  Kind kind = Kind::Vector;
  std::uint64_t offset = 0;
  std::size_t element = 0;  ///< The index of its elements' shape.
  /// Where the number of nodes or of a block's elements is, or the byte that tells a choice.
  std::uint64_t countOffset = 0;
  std::uint64_t tag = 0;           ///< That byte's value while this choice is there.
  std::uint64_t valueOffset = 0;   ///< Of the element in a node.
  std::uint64_t mappedOffset = 0;  ///< Of a map's value in the element.
  std::uint64_t keyBytes = 0;      ///< How many of an element's first bytes never change.
};

/// A raw pointer in an iterator or span.
struct Position {
  std::uint64_t offset = 0;
  bool isStandardIterator = false;
};

/// A type's layout, as far as views need it. It has private members, bases and members' members too.
struct Shape {
  std::uint64_t size = 0;  ///< Zero if incomplete.
  bool isPolymorphic = false;
  bool hasLock = false;  ///< A mutex or a thread, so others may be changing it at any time.
  bool isStandard = false;
  bool hasMutableMember = false;
  std::vector<std::size_t> classes;  ///< The shapes of the classes in its own bytes, itself included.
  std::vector<OwningMember> members;
  std::vector<Position> positions;
};

/// The memory that an object owns beyond its own bytes.
struct OwnedMemory {
  std::shared_ptr<const std::vector<Shape>> shapes;  ///< All of the Api's.
  std::size_t index = 0;
  /// Some callback or virtual method gets such an object, or a base of it, by pointer or reference.
  bool isLentToJava = false;

  [[nodiscard]] const Shape& shape() const { return shapes->at(index); }
};

/// What a function does to views.
struct ViewFacts {
  /// Another overload differs only in whether its receiver is const. Java has one method for the two.
  bool hasReceiverTwin = false;
  /// The same for what an argument points or refers to.
  bool hasArgumentTwin = false;
};

}  // namespace sunda::api

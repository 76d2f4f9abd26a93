#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "api/clause.hpp"

namespace sunda::api {

/// A number that an argument gives.
struct Factor {
  enum class Reading : std::uint8_t {
    Signed,
    Unsigned,  ///< A negative Java value is a huge one.
    Presence,  ///< One for a pointer that is not null, and else zero.
    Written,   ///< What an out-parameter has.
  };

  std::size_t position = 0;  ///< See Demands::position.
  Reading reading = Reading::Signed;

  auto operator<=>(const Factor&) const = default;
};

/// A sum of products of factors, each with its coefficient. `2 * rows * cols + 1` is {{}: 1, {rows, cols}: 2}.
using Amount = std::map<std::vector<Factor>, std::int64_t>;

/// How much there is behind a pointer.
struct Extent {
  enum class Unit : std::uint8_t {
    Elements,
    Bytes,
    Either,  ///< A guess from a name such as `size`, which libraries use for both.
  };

  Amount amount;
  Unit unit = Unit::Elements;
  Evidence evidence = Evidence::Proof;
  /// It holds only while each of these is above zero.
  std::vector<Amount> conditions = {};
  /// Otherwise null is refused too, unless the amount is zero.
  bool mayBeNull = false;

  bool operator==(const Extent&) const = default;
};

/// The number of elements in one of the receiver's own members.
struct MemberLength {
  std::uint64_t fixed = 0;  ///< Of an array. Zero for a `std::vector`, which has the two below.
  std::uint64_t offset = 0;
  std::uint64_t elementSize = 0;
};

/// What a function needs of one argument.
struct Demands {
  /// Its place in the C++ declaration. That stays when a friend's operand becomes Java's receiver.
  std::size_t position = 0;
  std::optional<Evidence> notNull;
  std::vector<Extent> extents;
  /// How much it needs before the pointer, as for an index that is negative.
  std::vector<Extent> extentsBefore;
  /// The body is visible, and `extents` has every use that it makes of the pointer.
  bool isFullySeen = false;
  /// It is read up to a zero.
  std::optional<Evidence> terminated;
  /// It says which of C's variable arguments to read.
  std::optional<Evidence> format;
  bool isScanFormat = false;
  /// The first thing that the body does is to use it as an index into a member. That has `indexInto` elements.
  bool isBareIndex = false;
  std::optional<MemberLength> indexInto;
};

/// How much there is behind a pointer that a function returns.
struct ResultExtent {
  std::optional<Extent> extent;
  std::optional<MemberLength> member;
  /// It is the address of one variable. Its neighbours may still be meant to be reached through it.
  bool isSingle = false;
};

}  // namespace sunda::api

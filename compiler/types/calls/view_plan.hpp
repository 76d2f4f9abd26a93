#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace sunda::types {

/// What a callable does to views.
struct ViewPlan {
  enum class Constness : std::uint8_t {
    Writable,
    Declared,  ///< Only its type says const. It is a constant if it also has static storage.
    Constant,
  };

  /// Where the result is in a tree of nodes, seen from what it was got from.
  enum class Kinship : std::uint8_t {
    Untracked,  ///< No rule ends views, so nothing needs to know.
    Under,
    Beside,
    Elsewhere,
  };

  /// The call ends the views that were got from one object.
  struct Ending {
    std::optional<std::size_t> parameter;  ///< Nothing for the receiver.
    bool includesObject = false;           ///< Its own views end too.
  };

  Constness result = Constness::Writable;
  bool isInPlace = false;        ///< The result is in the receiver's own bytes.
  bool isResultAsConst = false;  ///< The result is const if the receiver is.
  bool writesReceiver = false;
  bool writesArguments = false;  ///< Those that it has by a pointer or reference that is not const.
  bool needsElement = false;     ///< The receiver is an iterator, which must not be at the end.
  bool refusesEnd = false;       ///< The same for a library's own iterator.
  bool givesPosition = false;    ///< The result is such an iterator, and may be the receiver's end.
  /// A callback may get the receiver, or what the call is given by reference.
  bool lendsReceiver = false;
  bool lendsReferences = false;
  std::string readerForConstant;  ///< A method that serves in its place if the receiver is const.

  Kinship kinship = Kinship::Untracked;
  bool adoptsNodes = false;  ///< Its arguments are under the receiver afterwards.
  std::vector<Ending> endings;
};

}  // namespace sunda::types

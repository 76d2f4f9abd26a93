#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "config/config.hpp"

namespace sunda::types {

/// Where the objects go that a call is given, beyond what its types say. The lists hold the indices
/// of parameters.
struct Contract {
  std::optional<config::Returns> returns;
  std::vector<std::size_t> taken;   ///< C++ will free their objects.
  std::vector<std::size_t> stored;  ///< The receiver keeps their addresses.
  /// The receiver keeps their addresses, which matters if they are callbacks or Java subclasses.
  std::vector<std::size_t> storedIfJava;
  /// The receiver becomes a copy of them, and so needs what they keep alive.
  std::vector<std::size_t> copied;
  /// How many leading parameters say which place is overwritten, as an array field's indices do.
  std::size_t placeIndices = 0;
  bool replacesStored = false;  ///< Each call drops what the one before stored.
  bool isResultBound = false;   ///< The result borrows from the receiver, by attribute.
};

}  // namespace sunda::types

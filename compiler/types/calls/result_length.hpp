#pragma once

#include <optional>

#include "api/demands.hpp"
#include "binding/native/code.hpp"

namespace sunda::types {

/// What gives the length of a pointer that a call returns: its arguments, its receiver or nothing.
struct ResultLength {
  std::optional<api::Extent> extent;
  cpp::Code ofReceiver;     ///< A number of elements, from kSelf.
  bool isDeclared = false;  ///< By a rule. So text ends there, and not at a zero.
  /// It sizes an array or a buffer, which must have some length, and leaves a pointer unchecked.
  bool isOnlyForArrays = false;
};

}  // namespace sunda::types

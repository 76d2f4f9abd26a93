// What every thunk needs.
// Generated from runtime/protocol/protocol.def. Do not edit.
// clang-format off
#pragma once

#include <cstddef>
#include <cstdint>

namespace sunda {

/// Every argument and result crosses as one of these.
using word = std::int64_t;

/// What a thunk returns when it has caught an exception. It may also return this honestly, and then no failure waits.
inline constexpr word kFailed = -0x5A17ED0FA11ED5A1;

/// Set in the word for a receiver by `super.f()`, which must not come back to Java.
inline constexpr word kSuperCall = -0x7FFFFFFFFFFFFFFF - 1;

/// The Java exception that a C++ one becomes.
enum class Fault : unsigned char {
  /// Any exception of the library's own.
  Native,
  /// One that a callback threw.
  Java,
  Index,
  Null,
  Unsupported,
  StackOverflow,
  IllegalState,
  IllegalArgument,
  NoSuchElement,
  Arithmetic,
  /// A library has called a function that nothing defines.
  Link,
};

}  // namespace sunda

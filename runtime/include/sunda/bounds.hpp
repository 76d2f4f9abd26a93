// For the indices and lengths that only C++ can check.
#pragma once

#include "thunk.hpp"

/// Defined in glue/faults.cpp. Unlike `raise`, it leaves a thunk critical.
extern "C" [[noreturn]] SUNDA_HIDDEN void sunda_fail_index(const char* name, sunda::word index, sunda::word length);

namespace sunda {

inline void checkIndex(word index, word length, const char* name) {
  if (index < 0 || index >= length) sunda_fail_index(name, index, length);
}

/// The size of the `std::vector` at an offset in an object, where it may be private, and so may its elements' type.
inline word vectorLength(word object, word offset, word elementBytes) noexcept {
  word ends[2];
  __builtin_memcpy(ends, to<const void*>(object + offset), sizeof ends);
  return (ends[1] - ends[0]) / elementBytes;
}

}  // namespace sunda

// Members of DataTypeSet that TensorFlow now takes from Abseil.
#pragma once

#include <cstdint>

#include "absl/numeric/bits.h"

namespace published {

/// Counts the zero bits below the lowest one.
inline int ctz_uint32(std::uint32_t x) { return absl::countr_zero(x); }

/// Counts the zero bits above the highest one.
inline int clz_uint32(std::uint32_t x) { return absl::countl_zero(x); }

}  // namespace published

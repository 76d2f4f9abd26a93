#pragma once

#include <cstdint>

namespace sunda::api {

/// What a function has to do with `errno`. In a binding that has no way to read it, every function has None.
enum class ErrnoUse : std::uint8_t {
  None,
  Possible,  ///< It reaches code that cannot be seen.
  Seen,      ///< Its body, or one that it calls, reads or sets `errno`.
};

}  // namespace sunda::api

// Keeps `errno`, and on Windows the last error, from one call to the next. The JVM changes the real ones whenever it
// likes, as when it loads a class.
#pragma once

#include "thunk.hpp"

namespace sunda {

// Defined in glue/.
SUNDA_HIDDEN word restoreErrors() noexcept;
SUNDA_HIDDEN void saveErrors(word place) noexcept;

/// While this lives, they go on from where the last such call left them.
class KeptErrno {
 public:
  KeptErrno() noexcept : place_(restoreErrors()) {}
  KeptErrno(const KeptErrno&) = delete;
  KeptErrno& operator=(const KeptErrno&) = delete;
  ~KeptErrno() { saveErrors(place_); }

 private:
  word place_;
};

}  // namespace sunda

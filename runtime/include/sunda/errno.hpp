// Keeps `errno` from one call to the next. The JVM changes the real one whenever it likes, as when it loads a class.
#pragma once

#include <cerrno>

#include "thunk.hpp"

namespace sunda {

// Defined in glue/.
SUNDA_HIDDEN int& savedErrno() noexcept;

/// While this lives, `errno` goes on from where the last such call left it.
class KeptErrno {
 public:
  KeptErrno() noexcept : saved_(savedErrno()) { errno = saved_; }
  KeptErrno(const KeptErrno&) = delete;
  KeptErrno& operator=(const KeptErrno&) = delete;
  ~KeptErrno() { saved_ = errno; }

 private:
  int& saved_;
};

}  // namespace sunda

// Leaves the process without running its static destructors.

#include <unistd.h>

#include <cstdio>
#include <cstdlib>

#include "exports.hpp"

namespace sunda::rt {

word skipDestructors() noexcept {
  // Handlers run newest first. Unlike `fflush`, `fcloseall` does not wait for a thread that is reading a stream.
  const auto leave = [](int status, void*) {
    fcloseall();
    _exit(status);
  };
  return on_exit(leave, nullptr);
}

}  // namespace sunda::rt

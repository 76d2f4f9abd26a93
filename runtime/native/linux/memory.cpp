#include <fcntl.h>
#include <malloc.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "system.hpp"

namespace sunda::rt {

word pageBytes() noexcept { return sysconf(_SC_PAGESIZE); }

word blockBytes(void* block) noexcept { return from(malloc_usable_size(block)); }

/// A write from a bad address fails too.
static bool readThroughPipe(word address, char* into, word bytes) noexcept {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC | O_NONBLOCK) != 0) return false;
  bool isRead = true;
  for (word done = 0; isRead && done < bytes; done += PIPE_BUF) {
    const word part = std::min<word>(PIPE_BUF, bytes - done);
    // A sanitizer would check the address that `write` is given.
    isRead = syscall(SYS_write, ends[1], address + done, part) == part && read(ends[0], into + done, part) == part;
  }
  close(ends[0]);
  close(ends[1]);
  return isRead;
}

bool readSafely(word address, void* into, word bytes) noexcept {
  const iovec local{into, static_cast<std::size_t>(bytes)};
  const iovec remote{to<void*>(address), static_cast<std::size_t>(bytes)};
  const word count = syscall(SYS_process_vm_readv, getpid(), &local, 1UL, &remote, 1UL, 0UL);
  // A sandbox may forbid that call, and an emulator may lack it.
  const bool isRefused = count < 0 && errno != EFAULT;
  return isRefused ? readThroughPipe(address, static_cast<char*>(into), bytes) : count == bytes;
}

}  // namespace sunda::rt

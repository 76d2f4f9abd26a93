// One thread pays for a fence, so that the calls of all others need none. See Occupancy.java.

#include <pthread.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "exports.hpp"

namespace sunda::rt {

// From <linux/membarrier.h> of Linux 4.14.
constexpr int kPrivateExpedited = 1 << 3;
constexpr int kRegisterPrivateExpedited = 1 << 4;

static bool membarrier(int command) noexcept { return syscall(SYS_membarrier, command, 0, 0) == 0; }

/// Taking a page away interrupts every processor that is running one of this process's threads.
static void withdrawPage() noexcept {
  static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
  alignas(1 << 16) static char page[1 << 16];
  pthread_mutex_lock(&lock);
  __atomic_store_n(page, 1, __ATOMIC_SEQ_CST);
  mprotect(page, sizeof page, PROT_NONE);
  mprotect(page, sizeof page, PROT_READ | PROT_WRITE);
  pthread_mutex_unlock(&lock);
}

word fenceAllThreads() noexcept {
  const bool isDone =
      membarrier(kPrivateExpedited) || (membarrier(kRegisterPrivateExpedited) && membarrier(kPrivateExpedited));
  if (!isDone) withdrawPage();
  return 0;
}

}  // namespace sunda::rt

// One thread pays for a fence, so that the calls of all others need none. See Occupancy.java.

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "exports.hpp"
#include "linux/processor.hpp"
#include "system.hpp"

namespace sunda::rt {

// From <linux/membarrier.h> of Linux 4.14.
constexpr int kPrivateExpedited = 1 << 3;
constexpr int kRegisterPrivateExpedited = 1 << 4;

static bool membarrier(int command) noexcept { return syscall(SYS_membarrier, command, 0, 0) == 0; }

/// On some processors, taking a page away interrupts every core that is running one of this process's threads.
static void withdrawPage() noexcept {
  static Lock lock;
  alignas(1 << 16) static char page[1 << 16];
  lock.acquire();
  __atomic_store_n(page, 1, __ATOMIC_SEQ_CST);
  mprotect(page, sizeof page, PROT_NONE);
  mprotect(page, sizeof page, PROT_READ | PROT_WRITE);
  lock.release();
}

word fenceAllThreads() noexcept {
  const bool isDone =
      membarrier(kPrivateExpedited) || (membarrier(kRegisterPrivateExpedited) && membarrier(kPrivateExpedited));
  if (isDone) return 1;
  if (!kProtectionInterrupts) return 0;
  withdrawPage();
  return 1;
}

}  // namespace sunda::rt

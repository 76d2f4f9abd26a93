// One thread pays for a fence, so that the calls of all others need none. See Occupancy.java.

#include <windows.h>

#include "exports.hpp"
#include "windows/wine.hpp"

namespace sunda::rt {

/// Taking a page away interrupts every core that is running one of this process's threads.
static bool withdrawPage() noexcept {
  void* page = VirtualAlloc(nullptr, 1, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (page == nullptr) return false;
  __atomic_store_n(static_cast<char*>(page), 1, __ATOMIC_SEQ_CST);
  return VirtualFree(page, 0, MEM_RELEASE) != 0;
}

word fenceAllThreads() noexcept {
  // Wine may do nothing for the call that Windows has for this.
  if (isWine()) return from(withdrawPage());
  FlushProcessWriteBuffers();
  return 1;
}

}  // namespace sunda::rt

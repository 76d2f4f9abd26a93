// One thread pays for a fence, so that the calls of all others need none. See Occupancy.java.

#include <windows.h>

#include "exports.hpp"
#include "system.hpp"

namespace sunda::rt {

/// Wine may do nothing for the call that Windows has for this.
static bool isWine() noexcept {
  enum class Answer : int { Unknown, No, Yes };
  static Answer known;
  Answer answer{};
  __atomic_load(&known, &answer, __ATOMIC_RELAXED);
  if (answer == Answer::Unknown) {
    answer = GetProcAddress(GetModuleHandleW(L"ntdll.dll"), "wine_get_version") != nullptr ? Answer::Yes : Answer::No;
    __atomic_store(&known, &answer, __ATOMIC_RELAXED);
  }
  return answer == Answer::Yes;
}

/// Taking a page away interrupts every core that is running one of this process's threads.
static bool withdrawPage() noexcept {
  void* page = VirtualAlloc(nullptr, 1, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (page == nullptr) return false;
  __atomic_store_n(static_cast<char*>(page), 1, __ATOMIC_SEQ_CST);
  return VirtualFree(page, 0, MEM_RELEASE) != 0;
}

word fenceAllThreads() noexcept {
  if (isWine()) return from(withdrawPage());
  FlushProcessWriteBuffers();
  return 1;
}

}  // namespace sunda::rt

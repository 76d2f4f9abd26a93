#include <malloc.h>
#include <windows.h>

#include "system.hpp"

namespace sunda::rt {

word pageBytes() noexcept {
  SYSTEM_INFO system;
  GetSystemInfo(&system);
  return system.dwPageSize;
}

word blockBytes(void* block) noexcept { return from(_msize(block)); }

bool readSafely(word address, void* into, word bytes) noexcept {
  return ReadProcessMemory(GetCurrentProcess(), to<const void*>(address), into, bytes, nullptr) != 0;
}

}  // namespace sunda::rt

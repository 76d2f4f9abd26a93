#pragma once

#define WIN32_LEAN_AND_MEAN
#define NOGDI
#define NOUSER
#include <windows.h>
// It needs windows.h first.
#include <malloc.h>
#include <psapi.h>

#include <cstddef>
#include <functional>
#include <thread>

namespace support {

inline constexpr const char* kNullFile = "NUL";

inline PROCESS_MEMORY_COUNTERS memoryCounters() {
  PROCESS_MEMORY_COUNTERS counters{};
  K32GetProcessMemoryInfo(GetCurrentProcess(), &counters, sizeof counters);
  return counters;
}

/// These three are the system's own figures, and not Sunda's.
inline int residentMegabytes() { return static_cast<int>(memoryCounters().WorkingSetSize >> 20); }
inline int peakMegabytes() { return static_cast<int>(memoryCounters().PeakWorkingSetSize >> 20); }
inline int privateMegabytes() { return static_cast<int>(memoryCounters().PagefileUsage >> 20); }

/// What is in use once all is trimmed. Wine gives back no part of a heap that still has a block, so this counts blocks.
inline int unfreedMegabytes() {
  std::size_t bytes = 0;
  PROCESS_HEAP_ENTRY block{};
  HeapLock(GetProcessHeap());
  while (HeapWalk(GetProcessHeap(), &block)) bytes += (block.wFlags & PROCESS_HEAP_ENTRY_BUSY) != 0 ? block.cbData : 0;
  HeapUnlock(GetProcessHeap());
  return static_cast<int>(bytes >> 20);
}

/// The C library has a limit of its own, 8,192 descriptors, which cannot be changed.
inline void limitFiles(int) {}

inline void* findFunction(const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(nullptr), name));
}

/// Runs a job on a new thread, with no more than so many bytes of stack left.
inline void runWithStack(std::size_t bytes, const std::function<void()>& job) {
  std::thread([&] {
    ULONG_PTR low = 0;
    ULONG_PTR high = 0;
    GetCurrentThreadStackLimits(&low, &high);
    volatile char* padding = static_cast<char*>(alloca(reinterpret_cast<ULONG_PTR>(&low) - low - bytes));
    *padding = 0;
    job();
    *padding = 1;
  }).join();
}

}  // namespace support

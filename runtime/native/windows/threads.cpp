#include <windows.h>

#include <cerrno>
#include <initializer_list>
#include <utility>

#include "system.hpp"
#include "windows/imports.hpp"
#include "windows/wine.hpp"

extern "C" BOOLEAN NTAPI RtlDllShutdownInProgress();

namespace sunda::rt {

word threadId() noexcept { return GetCurrentThreadId(); }

word findStackEnd() noexcept {
  ULONG_PTR end = 0;
  ULONG_PTR start = 0;
  GetCurrentThreadStackLimits(&end, &start);
  return from(end);
}

void sleepSeconds(unsigned seconds) noexcept { Sleep(seconds * 1000); }

void runOnNewThread(void* (*run)(void*), void* argument, Wait wait) noexcept {
  // The two types of function differ only in the width of the result, which is not used.
  HANDLE thread = CreateThread(nullptr, 0, to<LPTHREAD_START_ROUTINE>(from(run)), argument, 0, nullptr);
  if (thread == nullptr) return;
  if (wait == Wait::Yes) WaitForSingleObject(thread, INFINITE);
  CloseHandle(thread);
}

// A thread ends in two steps. The callbacks of its fiber-local slots come first, with no lock held, so that is the
// place for the action. Then, under the loader's lock, each library destroys its thread-locals, which may mark the
// thread again. This library hears last, as it was loaded first.

static void (*atThreadEnd)();
static DWORD slot = FLS_OUT_OF_INDEXES;
static thread_local bool isMarked;

static void endThread() {
  if (std::exchange(isMarked, false)) atThreadEnd();
}

/// Wine does hold a lock around those callbacks, and a starting thread needs it. To detach waits for a lock of the
/// JVM's, whose holder may in turn wait for that thread. So there the action comes earlier: the call that will end this
/// thread is redirected, in each library that is on its stack.
static void interceptExit() {
  void (*const leave)(DWORD) = [](DWORD status) {
    endThread();
    ExitThread(status);
  };
  // `FreeLibraryAndExitThread` is in this one.
  redirectImport(from(GetModuleHandleW(L"kernelbase.dll")), "RtlExitUserThread", from(leave));
  constexpr int kMostFrames = 256;
  void* frames[kMostFrames];
  const int count = RtlCaptureStackBackTrace(0, kMostFrames, frames, nullptr);
  const Extent own = libraryAround(from(leave));
  Extent library;
  for (int i = 0; i < count; ++i) {
    if (own.has(from(frames[i])) || library.has(from(frames[i]))) continue;
    library = libraryAround(from(frames[i]));
    for (const char* name : {"ExitThread", "RtlExitUserThread"}) redirectImport(library.start, name, from(leave));
  }
}

void prepareThreadEnds(void (*action)()) noexcept {
  if (atThreadEnd != nullptr) return;
  atThreadEnd = action;
  // Deleting a fiber runs its callbacks too, on a thread that goes on.
  slot = FlsAlloc([](void*) {
    if (IsThreadAFiber() == 0) endThread();
  });
}

void markThread() noexcept {
  isMarked = true;
  if (isWine()) interceptExit();
  if (slot != FLS_OUT_OF_INDEXES && IsThreadAFiber() == 0) FlsSetValue(slot, &slot);
}

bool isThreadMarked() noexcept { return isMarked; }

bool areOtherThreadsKilled() noexcept { return RtlDllShutdownInProgress() != 0; }

void saveErrors(word place) noexcept {
  ref<Errors>(place).windows = GetLastError();
  ref<Errors>(place).number = errno;
}

void setErrors(Errors errors) noexcept {
  errno = errors.number;
  SetLastError(errors.windows);
}

// A slim lock starts as zero.
static_assert(sizeof(SRWLOCK) <= sizeof(Lock));

void Lock::acquire() noexcept { AcquireSRWLockExclusive(to<SRWLOCK*>(from(state_))); }

bool Lock::acquireAtExit() noexcept { return TryAcquireSRWLockExclusive(to<SRWLOCK*>(from(state_))) != 0; }

void Lock::release() noexcept { ReleaseSRWLockExclusive(to<SRWLOCK*>(from(state_))); }

}  // namespace sunda::rt

extern "C" BOOL WINAPI DllMain(HINSTANCE library, DWORD event, void* /*isExiting*/) {
  if (event == DLL_THREAD_DETACH) sunda::rt::endThread();
  if (event != DLL_PROCESS_ATTACH) return TRUE;
  // Bindings keep its addresses after the class loader that loaded it has gone, so it is never unloaded.
  return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_PIN,
                            reinterpret_cast<LPCWSTR>(library), &library);
}

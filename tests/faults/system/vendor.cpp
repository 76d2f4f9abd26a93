#include <cerrno>
#include <cfenv>
#include <cstdlib>

/// As a library may, it changes the arithmetic of the thread that loads it.
static const int kRefusal = std::fesetround(FE_UPWARD);

int vendorIsLoaded() { return kRefusal == 0 ? 1 : 0; }

int criticalDivide(int dividend, int divisor) { return dividend / divisor; }

int criticalTrap(int shouldTrap) {
  if (shouldTrap != 0) __builtin_trap();
  return 0;
}

int criticalAbort(int shouldAbort) {
  if (shouldAbort != 0) std::abort();
  return 0;
}

#ifdef _WIN32
#include <windows.h>

void failWith(int code) { SetLastError(code); }
int lastSystemError() { return static_cast<int>(GetLastError()); }

[[gnu::noinline]] static int readAt(const volatile int* address) { return *address; }

int readOrRecover(long long address) {
  int (*volatile read)(const volatile int*) = readAt;
  __try {
    return read(reinterpret_cast<const int*>(address));
  } __except (1) {
    return -1;
  }
}
#else
void failWith(int code) { errno = code; }
int lastSystemError() { return errno; }
int readOrRecover(long long /*address*/) { return 0; }
#endif

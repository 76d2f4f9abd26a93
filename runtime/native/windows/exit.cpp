// Leaves the process without running its static destructors.
//
// Those of a DLL run inside `ExitProcess`, which the C library's `exit` ends with. A handler from `atexit` would come
// in time, but is not told the status. So the C library is made to call another function in place of that one.

#include <windows.h>

#include <cstdio>

#include "exports.hpp"
#include "windows/imports.hpp"

namespace sunda::rt {

static void leave(UINT status) {
  static_cast<void>(std::fflush(nullptr));
  TerminateProcess(GetCurrentProcess(), status);
}

word skipDestructors() noexcept {
  return redirectImport(from(GetModuleHandleW(L"ucrtbase.dll")), "ExitProcess", from(&leave)) ? 0 : -1;
}

}  // namespace sunda::rt

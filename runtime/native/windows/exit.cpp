// Leaves the process without running its static destructors.
//
// Those of a DLL run inside `ExitProcess`, which the C library's `exit` ends with. A handler from `atexit` would come
// in time, but is not told the status. So the C library is made to call another function in place of that one.

#include <windows.h>

#include <cstdio>
#include <cstring>

#include "exports.hpp"

namespace sunda::rt {

/// Where a library has the address of a function that it imports by name, or null.
static word* findImport(word base, const char* name) noexcept {
  const auto& headers = ref<const IMAGE_NT_HEADERS>(base + ref<const IMAGE_DOS_HEADER>(base).e_lfanew);
  const word table = headers.OptionalHeader.DataDirectory[IMAGE_DIRECTORY_ENTRY_IMPORT].VirtualAddress;
  if (table == 0) return nullptr;
  for (const auto* source = to<const IMAGE_IMPORT_DESCRIPTOR*>(base + table); source->Name != 0; ++source) {
    if (source->OriginalFirstThunk == 0) continue;
    word* address = to<word*>(base + source->FirstThunk);
    for (const word* entry = to<const word*>(base + source->OriginalFirstThunk); *entry != 0; ++entry, ++address) {
      // A negative entry is an ordinal.
      if (*entry > 0 && std::strcmp(ref<const IMAGE_IMPORT_BY_NAME>(base + *entry).Name, name) == 0) return address;
    }
  }
  return nullptr;
}

static void leave(UINT status) {
  static_cast<void>(std::fflush(nullptr));
  TerminateProcess(GetCurrentProcess(), status);
}

word skipDestructors() noexcept {
  word* place = findImport(from(GetModuleHandleW(L"ucrtbase.dll")), "ExitProcess");
  DWORD protection = 0;
  if (place == nullptr || VirtualProtect(place, sizeof *place, PAGE_READWRITE, &protection) == 0) return -1;
  __atomic_store_n(place, from(&leave), __ATOMIC_RELAXED);
  VirtualProtect(place, sizeof *place, protection, &protection);
  return 0;
}

}  // namespace sunda::rt

#include "windows/imports.hpp"

#include <windows.h>

#include <cstring>

#include "system.hpp"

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

bool redirectImport(word base, const char* name, word replacement) noexcept {
  word* place = base == 0 ? nullptr : findImport(base, name);
  if (place == nullptr) return false;
  // One thread must not protect the page again while another is writing.
  static Lock lock;
  lock.acquire();
  DWORD protection = 0;
  if (*place != replacement && VirtualProtect(place, sizeof *place, PAGE_READWRITE, &protection) != 0) {
    __atomic_store_n(place, replacement, __ATOMIC_RELEASE);
    VirtualProtect(place, sizeof *place, protection, &protection);
  }
  const bool isRedirected = *place == replacement;
  lock.release();
  return isRedirected;
}

}  // namespace sunda::rt

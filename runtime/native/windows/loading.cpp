// Loads a binding's library and its dependencies, and finds symbols.

#include <windows.h>
// It needs the types of <windows.h>.
#include <psapi.h>
#include <xmmintrin.h>

#include <algorithm>
#include <cfenv>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <iterator>

#include "system.hpp"

namespace sunda::rt {
namespace {

thread_local char failure[2048];

/// Java reads the number at the end, so a long name is cut short instead.
void noteFailure(const char* name, DWORD error) {
  wchar_t wide[256] = L"";
  DWORD length =
      FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS | FORMAT_MESSAGE_MAX_WIDTH_MASK,
                     nullptr, error, 0, wide, std::size(wide), nullptr);
  while (length > 0 && std::wcschr(L" .\r\n", wide[length - 1]) != nullptr) wide[--length] = L'\0';
  char cause[3 * std::size(wide)] = "";
  WideCharToMultiByte(CP_UTF8, 0, wide, -1, cause, sizeof cause, nullptr, nullptr);
  static_cast<void>(std::snprintf(failure, sizeof failure, "%.1200s: %s (error %lu)", name, cause, error));
}

/// A path as the loader takes it.
class WidePath {
 public:
  explicit WidePath(const char* path) {
    const int length = MultiByteToWideChar(CP_UTF8, 0, path, -1, nullptr, 0);
    block_ = static_cast<wchar_t*>(std::calloc(kRoom + length + 1, sizeof(wchar_t)));
    if (block_ == nullptr) return;
    text_ = block_ + kRoom;
    MultiByteToWideChar(CP_UTF8, 0, path, -1, text_, length);
    std::replace(text_, text_ + length, L'/', L'\\');
    if (length > MAX_PATH) allowLength();
  }
  WidePath(const WidePath&) = delete;
  WidePath& operator=(const WidePath&) = delete;
  ~WidePath() { std::free(block_); }

  /// Null with no memory.
  [[nodiscard]] const wchar_t* get() const { return text_; }
  [[nodiscard]] bool hasFolder() const { return std::wcschr(text_, L'\\') != nullptr; }

 private:
  static constexpr int kRoom = 8;

  /// `C:\a` becomes `\\?\C:\a`, and `\\host\a` becomes `\\?\UNC\host\a`.
  void allowLength() {
    if (text_[1] == L':') {
      text_ = std::wmemcpy(text_ - 4, LR"(\\?\)", 4);
    } else if (text_[0] == L'\\' && text_[1] == L'\\' && text_[2] != L'?') {
      text_ = std::wmemcpy(text_ - 6, LR"(\\?\UNC)", 7);
    }
  }

  wchar_t* block_ = nullptr;
  wchar_t* text_ = nullptr;
};

void* symbolIn(HMODULE library, const char* symbol) {
  return library == nullptr ? nullptr : to<void*>(from(GetProcAddress(library, symbol)));
}

}  // namespace

void* openLibrary(const char* path) noexcept {
  const WidePath wide(path);
  if (wide.get() == nullptr) {
    noteFailure(path, ERROR_NOT_ENOUGH_MEMORY);
    return nullptr;
  }
  // A library that was built with -ffast-math turns off small numbers for the thread, and so for Java's arithmetic.
  std::fenv_t arithmetic;
  std::fegetenv(&arithmetic);
  const unsigned vectorControl = _mm_getcsr();  // MinGW's `fesetenv` restores only the x87's state.
  // A bad file would open a dialog, and wait for a click.
  DWORD mode = 0;
  SetThreadErrorMode(SEM_FAILCRITICALERRORS, &mode);
  // The flag has the loader look for dependencies beside the library first.
  HMODULE library = LoadLibraryExW(wide.get(), nullptr, wide.hasFolder() ? LOAD_WITH_ALTERED_SEARCH_PATH : 0);
  if (library == nullptr) noteFailure(path, GetLastError());
  SetThreadErrorMode(mode, nullptr);
  std::fesetenv(&arithmetic);
  _mm_setcsr(vectorControl);
  return library;
}

void* findInLibrary(void* library, const char* symbol) noexcept {
  void* found = symbolIn(static_cast<HMODULE>(library), symbol);
  if (found == nullptr) noteFailure(symbol, GetLastError());
  return found;
}

const char* loadingFailure() noexcept { return failure; }

void* findGlobalSymbol(const char* symbol) noexcept {
  // The C library comes first, since ntdll has some functions of the same names.
  for (const wchar_t* name : {L"ucrtbase.dll", L"kernel32.dll", L"kernelbase.dll", L"ntdll.dll", L"jvm.dll"}) {
    if (void* found = symbolIn(GetModuleHandleW(name), symbol)) return found;
  }
  for (const wchar_t* name : {L"advapi32.dll", L"psapi.dll"}) {
    if (void* found = symbolIn(LoadLibraryExW(name, nullptr, LOAD_LIBRARY_SEARCH_SYSTEM32), symbol)) return found;
  }
  return nullptr;
}

void* findInLoadedLibraries(const char* symbol) noexcept {
  DWORD bytes = 0;
  HMODULE* libraries = nullptr;
  // Another thread may load more between the count and the list.
  for (DWORD room = 0; K32EnumProcessModules(GetCurrentProcess(), libraries, room, &bytes) != 0 && bytes > room;) {
    std::free(static_cast<void*>(libraries));
    room = 2 * bytes;
    libraries = static_cast<HMODULE*>(std::calloc(1, room));
    if (libraries == nullptr) return nullptr;
  }
  void* found = nullptr;
  for (DWORD i = 0; libraries != nullptr && found == nullptr && i < bytes / sizeof(HMODULE); ++i) {
    // This keeps it from being unloaded meanwhile.
    HMODULE held = nullptr;
    if (GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS, to<LPCWSTR>(from(libraries[i])), &held) == 0)
      continue;
    found = symbolIn(held, symbol);
    FreeLibrary(held);
  }
  std::free(static_cast<void*>(libraries));
  return found;
}

/// It takes no lock of the loader's, so the crash handler may call it.
Extent libraryAround(word address) noexcept {
  MEMORY_BASIC_INFORMATION region;
  if (VirtualQuery(to<void*>(address), &region, sizeof region) == 0 || region.Type != MEM_IMAGE) return {};
  const word base = from(region.AllocationBase);
  const auto& headers = ref<const IMAGE_NT_HEADERS>(base + ref<const IMAGE_DOS_HEADER>(base).e_lfanew);
  return {base, base + headers.OptionalHeader.SizeOfImage};
}

}  // namespace sunda::rt

#include <windows.h>

#include <cstring>

#include "system.hpp"

namespace sunda::rt {

bool commandLineHas(const char* option) noexcept { return std::strstr(GetCommandLineA(), option) != nullptr; }

void printError(const char* text) noexcept {
  DWORD written = 0;
  WriteFile(GetStdHandle(STD_ERROR_HANDLE), text, static_cast<DWORD>(std::strlen(text)), &written, nullptr);
}

}  // namespace sunda::rt

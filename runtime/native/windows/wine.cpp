#include "windows/wine.hpp"

#include <windows.h>

namespace sunda::rt {

bool isWine() noexcept {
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

}  // namespace sunda::rt

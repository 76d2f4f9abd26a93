// What the programs beside this file use. WindowsTest binds it, and builds the DLL that has answer().
#pragma once

#include <cstdarg>
#include <cstdio>
#include <stdexcept>
#include <string>

extern "C" {
int answer();
// From <windows.h>, whose macros would be in the way.
void* CreateEventA(void* security, int isManual, int isSet, const char* name);
int CloseHandle(void* handle);
}

inline long sumOf(const long* values, int count) {
  long sum = 0;
  for (int i = 0; i < count; ++i) sum += values[i];
  return sum;
}

__attribute__((format(printf, 1, 2))) inline std::string formatted(const char* format, ...) {
  char text[100];
  std::va_list arguments;
  va_start(arguments, format);
  std::vsnprintf(text, sizeof text, format, arguments);
  va_end(arguments);
  return text;
}

class Journal {
 public:
  Journal() {
    if (file_ == nullptr) throw std::runtime_error("too many streams");
  }
  Journal(const Journal&) = delete;
  ~Journal() { std::fclose(file_); }

 private:
  std::FILE* file_ = std::fopen("NUL", "w");
};

namespace detail {
inline int events = 0;
}  // namespace detail

inline int openEvents() { return __atomic_load_n(&detail::events, __ATOMIC_SEQ_CST); }

class Event {
 public:
  Event() { __atomic_add_fetch(&detail::events, 1, __ATOMIC_SEQ_CST); }
  Event(const Event&) = delete;
  ~Event() {
    CloseHandle(handle_);
    __atomic_sub_fetch(&detail::events, 1, __ATOMIC_SEQ_CST);
  }

 private:
  void* handle_ = CreateEventA(nullptr, 0, 0, nullptr);
};

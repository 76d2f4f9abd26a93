#include <fcntl.h>
#include <unistd.h>

#include <cstring>

#include "system.hpp"

namespace sunda::rt {

bool commandLineHas(const char* option) noexcept {
  const int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  char words[16384];
  const ssize_t length = read(file, words, sizeof words);
  close(file);
  return length > 0 && memmem(words, length, option, std::strlen(option) + 1) != nullptr;
}

void printError(const char* text) noexcept {
  [[maybe_unused]] const ssize_t written = write(STDERR_FILENO, text, std::strlen(text));
}

}  // namespace sunda::rt

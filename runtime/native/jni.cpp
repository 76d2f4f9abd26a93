#include "jni.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>
#include <initializer_list>

namespace sunda::rt {

bool jvmChecksJni() noexcept {
  constexpr char kFlag[] = "-Xcheck:jni";
  for (const char* variable : {"JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"}) {
    const char* options = std::getenv(variable);
    if (options != nullptr && std::strstr(options, kFlag) != nullptr) return true;
  }
  const int file = open("/proc/self/cmdline", O_RDONLY | O_CLOEXEC);
  if (file < 0) return false;
  char words[16384];
  const ssize_t length = read(file, words, sizeof words);
  close(file);
  return length > 0 && memmem(words, length, kFlag, sizeof kFlag) != nullptr;
}

}  // namespace sunda::rt

// A library to preload. It hides the lines of /proc/self/status that gVisor does not have.

#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <string_view>

namespace {

constexpr int kWorkingDirectory = -100;

int withoutRssLines(int status) {
  std::array<char, 8192> buffer{};
  std::string_view text(buffer.data(), read(status, buffer.data(), buffer.size()));
  close(status);
  const int copy = memfd_create("status", 0);
  while (!text.empty()) {
    const std::string_view line = text.substr(0, text.find('\n') + 1);
    if (!line.starts_with("Rss") && write(copy, line.data(), line.size()) < 0) break;
    text.remove_prefix(line.size());
  }
  lseek(copy, 0, SEEK_SET);
  return copy;
}

}  // namespace

extern "C" int open(const char* path, int flags, int mode) {
  const auto file = static_cast<int>(syscall(SYS_openat, kWorkingDirectory, path, flags, mode));
  return file >= 0 && std::string_view(path) == "/proc/self/status" ? withoutRssLines(file) : file;
}

extern "C" int open64(const char* path, int flags, int mode) { return open(path, flags, mode); }

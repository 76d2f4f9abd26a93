#pragma once

#include <alloca.h>
#include <dlfcn.h>
#include <pthread.h>
#include <sys/resource.h>

#include <algorithm>
#include <climits>
#include <cstddef>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>

namespace support {

inline constexpr const char* kNullFile = "/dev/null";

inline int megabytesInStatus(const char* name) {
  std::FILE* status = std::fopen("/proc/self/status", "r");
  char line[256];
  while (std::fgets(line, sizeof line, status)) {
    if (std::strncmp(line, name, std::strlen(name)) != 0) continue;
    std::fclose(status);
    return std::atoi(line + std::strlen(name)) >> 10;
  }
  std::abort();
}

/// These three are the system's own figures, and not Sunda's.
inline int residentMegabytes() { return megabytesInStatus("VmRSS:"); }
inline int peakMegabytes() { return megabytesInStatus("VmHWM:"); }
inline int privateMegabytes() { return megabytesInStatus("RssAnon:"); }

/// What is in use once all is trimmed.
inline int unfreedMegabytes() { return residentMegabytes(); }

inline void limitFiles(int most) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = most;
  setrlimit(RLIMIT_NOFILE, &limit);
}

inline void* findFunction(const char* name) { return dlsym(RTLD_DEFAULT, name); }

/// Runs a job on a new thread, with no more than so many bytes of stack left.
inline void runWithStack(std::size_t bytes, const std::function<void()>& job) {
  const std::size_t size = std::max<std::size_t>(bytes, PTHREAD_STACK_MIN);
  std::function<void()> padded = [&] {
    volatile char* padding = static_cast<char*>(alloca(size - bytes + 1));
    *padding = 0;
    job();
    *padding = 1;
  };
  const auto run = [](void* argument) -> void* {
    (*static_cast<std::function<void()>*>(argument))();
    return nullptr;
  };
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  pthread_t thread{};
  if (pthread_create(&thread, &attributes, run, &padded) == 0) pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

}  // namespace support

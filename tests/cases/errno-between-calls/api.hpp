// The JVM changes errno between two calls, and C++ does not see that.
#pragma once
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>
#include <functional>
namespace api {
inline int enterFolder(const char* path) { return chdir(path); }
inline int refuseRange() {
  errno = ERANGE;
  return -1;
}
struct Descent {
  explicit Descent(const char* path) : result(chdir(path)) {}
  int result;
};
inline int parseNumber(const char* digits, const std::function<int()>& onOverflow) {
  return std::strtol(digits, nullptr, 10) == LONG_MAX ? onOverflow() : 0;
}
inline int lastError() { return errno; }
}  // namespace api

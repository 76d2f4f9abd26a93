// The JVM changes errno between two calls, and C++ does not see that.
#pragma once
#include <unistd.h>

#include <cerrno>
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
inline int closeNothing(const std::function<int()>& onFailure) { return close(-1) == 0 ? 0 : onFailure(); }
inline int lastError() { return errno; }
}  // namespace api

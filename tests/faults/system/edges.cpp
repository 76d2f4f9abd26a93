// The three things that a function can do with an exception. STYLE starts their names.
#include <functional>

#define JOIN(style, name) style##name
#define NAMED(style, name) JOIN(style, name)

using Job = std::function<int()>;

int NAMED(STYLE, Noexcept)(const Job& job) noexcept { return job() + 1; }

int NAMED(STYLE, CatchesAll)(const Job& job) {
  try {
    return job();
  } catch (...) {
    return -1;
  }
}

int NAMED(STYLE, CleansUp)(const Job& job, int* ends) {
  const struct Counter {
    int* ends;
    ~Counter() { ++*ends; }
  } counter{ends};
  const int result = job();
  *ends += 100;
  return result;
}

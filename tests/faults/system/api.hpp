// What the runtime does in a way of its own for each system and processor. SystemFaultsTest binds it once.
#pragma once

// On Windows this chooses the `assert` that has wide strings.
#define UNICODE

#include <cassert>
#include <filesystem>
#include <functional>
#include <mutex>
#include <stdexcept>
#include <string>
#include <thread>

// From edges.cpp, which is compiled once for each style of code.

using Job = std::function<int()>;

#define DECLARE_EDGES(style)                    \
  int style##Noexcept(const Job& job) noexcept; \
  int style##CatchesAll(const Job& job);        \
  int style##CleansUp(const Job& job, int* ends)

DECLARE_EDGES(plain);
DECLARE_EDGES(optimised);
DECLARE_EDGES(framed);
DECLARE_EDGES(hardened);

// From vendor.cpp, which is compiled with none of Sunda's guards.

int vendorIsLoaded();
int criticalDivide(int dividend, int divisor);
int criticalTrap(int shouldTrap);
int criticalAbort(int shouldAbort);
/// Returns -1 after a fault, from which it recovers. Only Windows has a way to.
int readOrRecover(long long address);
/// These two are for the system's own code of a failure: `errno`, or on Windows the last error.
void failWith(int code);
int lastSystemError();

// C function pointers. Each convention has its own rules for where these go.

struct Byte {
  signed char a;
};
struct Triplet {
  signed char a, b, c;
};
struct Real {
  float a;
};
struct Point {
  float a, b;
};
struct Mixed {
  int a;
  float b;
  double c;
};
struct Quad {
  double a, b, c, d;
};
struct Large {
  long long a;
  Triplet b;
  double c;
  short d;
};

inline int viaByte(Byte (*function)(Byte)) { return function({-3}).a; }
inline float viaReal(Real (*function)(double, Real)) { return function(0.5, {2}).a; }

inline int viaTriplet(Triplet (*function)(float, Triplet)) {
  const Triplet result = function(4, {1, -2, 3});
  return result.a + (10 * result.b) + (100 * result.c);
}

inline float viaPoint(Point (*function)(Point, Point)) {
  const Point result = function({1, 2}, {3, 4});
  return result.a + (100 * result.b);
}

inline double viaMixed(Mixed (*function)(float, double, float, double, Mixed)) {
  const Mixed result = function(1, 2, 3, 4, {5, 6, 7});
  return result.a + (100 * result.b) + (10000 * result.c);
}

inline double viaQuad(Quad (*function)(Quad, Quad, Quad)) {
  const Quad result = function({1, 0, 0, 2}, {3, 0, 0, 4}, {5, 0, 0, 6});
  return result.a + (100 * result.d);
}

inline double viaLarge(Large (*function)(int, Large)) {
  const Large result = function(1, {2, {0, 0, 3}, 4, 5});
  return static_cast<double>(result.a) + (10 * result.b.c) + (100 * result.c) + (1000 * result.d);
}

inline float viaScalars(float (*function)(signed char, float, short, double, bool, long long, float, int, int, int, int,
                                          signed char, double)) {
  return function(-1, 2, -3, 4, true, -6, 7, 8, 9, 10, 11, -12, 13);
}

// Paths.

namespace detail {
inline std::filesystem::path* stored;
}

inline int codePointsIn(const std::filesystem::path& path) { return static_cast<int>(path.u32string().size()); }
inline std::filesystem::path inFolder(const std::filesystem::path& path) { return (U"é😀" / path).generic_u32string(); }
inline void extend(std::filesystem::path& path) { path += U".ü"; }
inline void setPath(std::filesystem::path* path) { detail::stored = path; }
inline void extendStored() { extend(*detail::stored); }
inline int codePointsInStored() { return codePointsIn(*detail::stored); }

inline int edited(const std::function<void(std::filesystem::path&)>& edit) {
  std::filesystem::path path = U"日本";
  edit(path);
  return codePointsIn(path);
}

// The C and C++ libraries.

inline void insist(const char* text) { assert(text[0] == 'a' && "é"); }

inline void onWorker(const std::function<void()>& job) { std::thread(job).join(); }

inline void throwOnWorker() {
  std::thread([] { throw std::runtime_error("nobody catches this"); }).join();
}

inline int countOnce() {
  static std::once_flag flag;
  static int count = 0;
  std::call_once(flag, [] { ++count; });
  return count;
}

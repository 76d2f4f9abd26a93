// CallTiersTest checks that each class's methods are in the tier that its name says.
#pragma once

#include <unistd.h>

#include <atomic>
#include <cstring>
#include <functional>
#include <mutex>
#include <numeric>
#include <stdexcept>

namespace api {

struct InMemory {
  int sacks = 3;
  double weight() const { return weight_; }

 private:
  double weight_ = 2.5;
};

struct Brief {
  static int add(int a, int b) { return a + b; }
  static int larger(int a, int b) { return a > b ? a : b; }
  static long sumOfNine(long a, long b, long c, long d, long e, long f, long g, long h, long i) {
    return a + b + c + d + e + f + g + h + i;
  }
  static double ends(const double* values, int count) { return values[0] + values[count - 1]; }
  static void swapFirstTwo(int* values) {
    const int first = values[0];
    values[0] = values[1];
    values[1] = first;
  }
};

struct Declared {
  static long sum(const int* values, int count) { return std::accumulate(values, values + count, 0L); }
  static void scale(float factor, const float* from, float* to, int count) {
    for (int i = 0; i < count; ++i) to[i] = factor * from[i];
  }
  static int checked(const int* values) {
    if (values == nullptr) throw std::invalid_argument("no values");
    return *values;
  }
  static const int* next(const int* values) { return values + 1; }
  static int callsFunction(const std::function<int()>& function) { return function(); }
  static int callsPointer(int (*function)()) { return function(); }
};

struct Shape {
  virtual ~Shape() = default;
  virtual int corners() const { return 0; }
};

struct Ordinary {
  static void blocksUntilReleased() {
    state = 1;
    while (state != 2) usleep(100);
  }
  static void spinsUntilReleased() {
    state = 1;
    while (state != 2) {
    }
  }
  static bool releasesIfWaiting() {
    usleep(100);
    int waiting = 1;
    return state.compare_exchange_strong(waiting, 2);
  }
  static bool sleepsAndSaysIfWaiting() { return usleep(100) == 0 && state == 1; }
  static void locks() { const std::lock_guard<std::mutex> lock(mutex); }
  static long loops(const long* values, long count) { return std::accumulate(values, values + count, 0L); }
  static int jumpsBack(unsigned n) {
    int steps = 0;
  again:
    n = n % 2 == 0 ? n / 2 : 3 * n + 1;
    ++steps;
    if (n != 1) goto again;
    return steps;
  }
  static int recurses(int n) { return n < 2 ? n : recurses(n - 1) + recurses(n - 2); }
  static void fillsAnyLength(int* values, std::size_t count) { std::memset(values, 0, count * sizeof(int)); }
  static int mayThrow(int n) { return n < 0 ? throw std::range_error("negative") : n; }
  static int initialisesAStatic() {
    static const int process = getpid();
    return process;
  }
  static int readsAThreadLocal() { return ++perThread; }
  static int callsFunction(const std::function<int()>& function) { return function(); }
  static int callsPointer(int (*function)()) { return function(); }
  static int callsVirtual(const Shape& shape) { return shape.corners(); }

 private:
  static inline std::atomic<int> state;
  static inline std::mutex mutex;
  static inline thread_local int perThread;
};

struct Aligned {
  static void doubleFour(float* values) {
    using Four = float __attribute__((vector_size(16)));
    *reinterpret_cast<Four*>(values) *= 2;
  }
};

struct Remembers {
  static void store(const int* values) { stored = values; }
  static int second() { return stored[1]; }
  static const int* next(const int* values) { return values + 1; }

 private:
  static inline const int* stored;
};

}  // namespace api

// Callbacks that throw where C++ cannot unwind, or whose Java object has gone.
#pragma once
#include <functional>
#include <future>
#include <thread>
namespace api {
inline int onWorker(std::function<int()> job) {
  int result = -1;
  std::thread([&] { result = job(); }).join();
  return result;
}
inline int byFuture(std::function<int()> job) { return std::async(std::launch::async, job).get(); }
inline bool isCaughtOnWorker(std::function<int()> job) {
  bool isCaught = false;
  std::thread([&] {
    try {
      job();
    } catch (...) {
      isCaught = true;
    }
  }).join();
  return isCaught;
}
inline int onPickyWorker(std::function<int()> job) {
  return onWorker([&] {
    try {
      return job();
    } catch (const std::bad_alloc&) {
      return -2;
    }
  });
}
inline int promised(const std::function<int()>& job) noexcept { return job(); }
inline void atScopeEnd(const std::function<int()>& job) {
  struct Finally {
    const std::function<int()>& job;
    ~Finally() { job(); }
  } finally{job};
}

enum class Verdict { Proceed, Halt };
inline int rowsRead = 0;
inline void scanRows(Verdict (*row)(int)) {
  for (rowsRead = 1; rowsRead < 10 && row(rowsRead) == Verdict::Proceed;) ++rowsRead;
}
inline double weighOnWorker(std::function<double()> weigh) {
  double result = 0;
  std::thread([&] { result = weigh(); }).join();
  return result;
}
struct Hooks {
  int (*deny)(int);
};
inline int lastAnswer = 0;
inline void ask(const Hooks& hooks) { lastAnswer = hooks.deny(1); }

struct Seal {
  explicit Seal(int mark) : mark(mark) {}
  int mark;
};
struct Warden {
  virtual ~Warden() = default;
  virtual int refuses() noexcept { return 0; }
  virtual Seal seal() noexcept = 0;
  virtual Seal spare() { return Seal(5); }
};
inline void consult(Warden& warden) {
  lastAnswer = 100 * warden.refuses() + 10 * warden.seal().mark;
  std::thread([&] { lastAnswer += warden.spare().mark; }).join();
}

using Turnstile = int (*)(int);
inline int turnAt(long address, int value) { return reinterpret_cast<Turnstile>(address)(value); }
}  // namespace api

// What the programs beside this file put under load. FaultsTest and MemoryTest bind it once.
#pragma once

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <thread>
#include <vector>

#include "../support/system.hpp"

namespace detail {
inline std::atomic<long> made{0};
inline std::atomic<long> freed{0};
}  // namespace detail

inline int unfreedMegabytes() { return support::unfreedMegabytes(); }
inline int peakMegabytes() { return support::peakMegabytes(); }
inline int privateMegabytes() { return support::privateMegabytes(); }

inline long madeCount() { return detail::made; }
inline int aliveCount() { return static_cast<int>(detail::made - detail::freed); }

/// Counts its objects, and ends the process if one is destroyed twice.
class Counted {
 public:
  Counted() { ++detail::made; }
  Counted(const Counted&) : Counted() {}
  Counted& operator=(const Counted&) { return *this; }
  ~Counted() {
    if (mark_.exchange(0) != kAlive) std::abort();
    ++detail::freed;
  }

 private:
  static constexpr int kAlive = 0x600D;
  std::atomic<int> mark_{kAlive};
};

/// A few bytes, as far as Java can see, that hold 4 MB.
class Slab {
 public:
  explicit Slab(int value) : cells_(std::size_t{1} << 20, value) {}
  Slab next() const { return Slab(value() + 1); }
  int value() const { return cells_.back(); }

 private:
  Counted counted_;
  std::vector<int> cells_;
};

/// Slower to free than to make.
struct Sluggish {
  ~Sluggish() {
    for (int i = 0; i < 300; ++i) ++spins;
  }
  Counted counted;

 private:
  std::atomic<int> spins{0};
};

// For random lifetimes.

struct Label {
  virtual ~Label() = default;
  int tag = 7;
};

struct Core {
  int read() const { return *cell_; }
  void write(int value) { *cell_ = value; }

 private:
  std::unique_ptr<int> cell_ = std::make_unique<int>(0);
};

struct Part {
  virtual ~Part() = default;
  Core core;

 private:
  Counted counted_;
};

/// Its Part is not at offset zero.
struct Gear : Label, Part {};

struct Gauge {
  explicit Gauge(const Part& part) : part_(part) {}
  ~Gauge() { last_ = read(); }
  int read() const { return part_.core.read(); }

 private:
  const Part& part_;
  Counted counted_;
  volatile int last_ = 0;
};

struct Ledge {
  Counted* counted = nullptr;
};

struct Crate {
  void own(std::unique_ptr<Part> part) { owned_.push_back(std::move(part)); }
  void share(std::shared_ptr<Part> part) { shared_.push_back(std::move(part)); }
  std::shared_ptr<Part> lastShared() const { return shared_.back(); }
  std::unique_ptr<Part> takeBack() {
    std::unique_ptr<Part> part = std::move(owned_.back());
    owned_.pop_back();
    return part;
  }
  int sum() const {
    int sum = 0;
    for (const auto& part : owned_) sum += part->core.read();
    for (const auto& part : shared_) sum += part->core.read();
    return sum;
  }

 private:
  std::vector<std::unique_ptr<Part>> owned_;
  std::vector<std::shared_ptr<Part>> shared_;
};

// For callbacks.

using Plain = int (*)(int);

struct Listener {
  virtual ~Listener() = default;
  virtual int hear(int value) { return -value; }
  virtual int hearQuietly(int value) noexcept { return -value; }

 private:
  Counted counted_;
  std::vector<char> ballast_ = std::vector<char>(16384, 1);
};

struct Hub {
  void setFunction(std::function<int(int)> function) { function_ = std::move(function); }
  void setPlain(Plain plain) { plain_ = plain; }
  void setShared(std::shared_ptr<Listener> listener) { shared_ = std::move(listener); }
  void setUnique(std::unique_ptr<Listener> listener) { unique_ = std::move(listener); }
  void setWeak(std::weak_ptr<Listener> listener) { weak_ = std::move(listener); }
  void lockWeak() { shared_ = weak_.lock(); }
  int fire(int value) const {
    return (function_ ? function_(value) : 0) + (plain_ ? plain_(value) : 0) + (shared_ ? shared_->hear(value) : 0) +
           (unique_ ? unique_->hear(value) : 0);
  }
  int fireQuietly(int value) const { return shared_->hearQuietly(value); }
  Slab slabOf(int value) const { return Slab(plain_(value)); }
  std::string textOf(int value) const { return std::string(std::size_t{1} << 22, static_cast<char>(plain_(value))); }

 private:
  std::function<int(int)> function_;
  Plain plain_ = nullptr;
  std::shared_ptr<Listener> shared_;
  std::unique_ptr<Listener> unique_;
  std::weak_ptr<Listener> weak_;
};

struct Session : Listener, std::enable_shared_from_this<Session> {
  void join(Hub& hub) { hub.setShared(shared_from_this()); }
};

inline std::string echo(const std::string& text, const std::function<std::string(std::string)>& change) {
  return "<" + change(text) + ">";
}

inline void refuse(const std::string& why) { throw std::runtime_error(why); }

/// Calls back on a thread that has less stack than the JVM needs.
inline int onSmallStack(const Hub& hub) {
  int result = -1;
  support::runWithStack(std::size_t{64} * 1024, [&] { result = hub.fire(1); });
  return result;
}

struct Triple {
  long a, b, c;
};

using Wide = Triple (*)(long, long, long, long, long, long, long, double, Triple);

/// Some arguments are on the stack, and the result is in memory.
inline long callWide(Wide wide) {
  const Triple result = wide(1, 2, 3, 4, 5, 6, 7, 8.0, {9, 10, 11});
  return result.a * 1000000 + result.b * 1000 + result.c;
}

/// Calls back from threads of its own until the process exits, and then from its destructor.
class Nagger {
 public:
  static void start(std::function<int(int)> function, Plain plain, Wide wide) {
    static Nagger nagger(std::move(function), plain, wide);
  }
  ~Nagger() {
    isOver_ = true;
    for (std::thread& thread : threads_) thread.join();
    std::printf("after exit: %d %d %ld\n", function_(1), plain_(1), callWide(wide_));
  }

 private:
  Nagger(std::function<int(int)> function, Plain plain, Wide wide)
      : function_(std::move(function)), plain_(plain), wide_(wide) {
    for (const std::function<int(int)>& callback : {function_, std::function<int(int)>(plain_)}) {
      threads_.emplace_back([this, callback] {
        while (!isOver_) callback(1), std::this_thread::yield();
      });
      threads_.emplace_back([this, callback] {
        while (!isOver_) std::thread(callback, 1).join();
      });
    }
  }

  std::function<int(int)> function_;
  Plain plain_;
  Wide wide_;
  std::atomic<bool> isOver_{false};
  std::vector<std::thread> threads_;
};

// For bad arguments.

struct Grid {
  int cells[4] = {};
  std::vector<int> values;
  std::unique_ptr<Part> part = std::make_unique<Part>();
  std::unique_ptr<Part> spares[2];
};

inline int sumOfFour(const int (&four)[4]) { return four[0] + four[1] + four[2] + four[3]; }
inline int readPart(const Part& subject) { return subject.core.read(); }
inline long lengthOf(const std::string& text) { return static_cast<long>(text.size()); }

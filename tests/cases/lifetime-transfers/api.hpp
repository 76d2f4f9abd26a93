// Functions that make, adopt and free objects through raw pointers.
#pragma once

#include <atomic>
#include <coroutine>
#include <cstdlib>
#include <cstring>
#include <memory>
#include <utility>
#include <vector>

inline std::atomic<int> wagonsMade{0};
inline int liveWagons() { return wagonsMade; }

class Wagon {
 public:
  explicit Wagon(int tonnes) : load(1, tonnes) { ++wagonsMade; }
  Wagon(const Wagon&) = delete;
  virtual ~Wagon() { --wagonsMade; }
  int tonnes() const { return load.at(0); }
  void scrap() { delete this; }
  static bool Open(Wagon** out) {
    *out = new Wagon(9);
    return true;
  }
  Wagon* NewTwin() const { return new Wagon(tonnes()); }

 private:
  std::vector<int> load;
};

class Tanker : public Wagon {
 public:
  Tanker() : Wagon(50) {}
};
inline Wagon* createTanker() { return new Tanker; }

class Train {
 public:
  Train() = default;
  explicit Train(Wagon* engine) : engine(engine) {}
  void addWagon(Wagon* wagon) { wagons.push_back(std::unique_ptr<Wagon>(wagon)); }
  void uncoupleAll() { wagons.clear(); }
  /// The train has it, whatever the name says.
  Wagon* createWagon() {
    auto* made = new Wagon(1);
    wagons.emplace_back(made);
    return made;
  }
  int tonnes() const {
    int sum = engine ? engine->tonnes() : 0;
    for (const auto& each : wagons) sum += each->tonnes();
    return sum;
  }

 private:
  std::unique_ptr<Wagon> engine;
  std::vector<std::unique_ptr<Wagon>> wagons;
};

class Siding {
 public:
  Siding() = default;
  Siding(const Siding&) = delete;
  ~Siding() {
    for (Wagon* each : wagons) delete each;
  }
  void addChild(Wagon* wagon) { wagons.push_back(wagon); }
  void removeChild(Wagon* wagon) { std::erase(wagons, wagon); }

 private:
  std::vector<Wagon*> wagons;
};

struct Shed {
  Shed() = default;
  Shed(const Shed&) = delete;
  ~Shed() {
    delete one;
    for (Wagon* each : many) delete each;
  }
  void park(std::unique_ptr<Wagon> wagon) { parked = std::move(wagon); }
  std::unique_ptr<Wagon> unpark() { return std::move(parked); }

  Wagon* one = nullptr;
  std::vector<Wagon*> many;

 private:
  std::unique_ptr<Wagon> parked;
};

inline int lastWeighed = 0;
struct Weighing {
  explicit Weighing(const Wagon& wagon) : wagon(wagon) {}
  ~Weighing() { lastWeighed = wagon.tonnes(); }

 private:
  const Wagon& wagon;
};

extern "C" {
typedef struct tally {
  long total;
  long* history;
} tally;
static inline tally* tally_create(void) {
  tally* t = (tally*)calloc(1, sizeof(tally));
  t->history = (long*)calloc(16, sizeof(long));
  return t;
}
static inline void tally_add(tally* t, long amount) { t->total += amount; }
static inline long tally_total(const tally* t) { return t->total; }
static inline void tally_destroy(tally* t) {
  if (!t) return;
  free(t->history);
  free(t);
}
}

/// These three go through a table, so only their rules say what they do.
struct Ticket {
  int seat;
};
inline int ticketsOut = 0;
inline void* (*volatile allocate)(std::size_t) = std::malloc;
inline void (*volatile deallocate)(void*) = std::free;
inline Ticket* book(int seat) {
  ++ticketsOut;
  return static_cast<Ticket*>(std::memcpy(allocate(sizeof(Ticket)), &seat, sizeof seat));
}
inline void refund(Ticket* ticket) {
  --ticketsOut;
  deallocate(ticket);
}
inline void shred(Ticket* ticket) {
  (*+[](Ticket* each) { refund(each); })(ticket);
}

class Numbers {
 public:
  struct promise_type {
    int current = 0;
    Numbers get_return_object() { return Numbers(std::coroutine_handle<promise_type>::from_promise(*this)); }
    std::suspend_always initial_suspend() noexcept { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(int value) {
      current = value;
      return {};
    }
    void return_void() {}
    void unhandled_exception() { throw; }
  };
  struct Cursor {
    std::coroutine_handle<promise_type> frame;
    int operator*() const { return frame.promise().current; }
    Cursor& operator++() {
      frame.resume();
      return *this;
    }
    bool operator==(std::default_sentinel_t) const { return frame.done(); }
  };
  Numbers(Numbers&& other) noexcept : frame(std::exchange(other.frame, {})) {}
  ~Numbers() {
    if (frame) frame.destroy();
  }
  Cursor begin() {
    frame.resume();
    return {frame};
  }
  std::default_sentinel_t end() { return {}; }

 private:
  explicit Numbers(std::coroutine_handle<promise_type> frame) : frame(frame) {}
  std::coroutine_handle<promise_type> frame;
};

inline Numbers countdown(int from) {
  while (from > 0) co_yield from--;
}

class Abacus {
 public:
  Numbers beads() const {
    for (const int rod : rods) co_yield 10 * rod;
  }

 private:
  std::vector<int> rods{1, 2, 3};
};

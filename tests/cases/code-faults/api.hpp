// A failed assert, a division by zero and the use of a null parameter are exceptions, in headers and in source files.
#pragma once
#include <cassert>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace api {

struct Grid {
  virtual ~Grid() = default;
  int at(int i) const {
    assert(i >= 0 && i < 4);
    return cells[i];
  }
  int quietlyAt(int i) const noexcept { return at(i); }
  virtual int share(int parts) const noexcept { return 12 / parts; }

 private:
  int cells[4]{};
};

constexpr int average(int sum, int count) { return sum / count; }
static_assert(average(10, 2) == 5);
inline long long rest(long long whole, long long parts) { return whole %= parts; }
inline double ratio(double a, int b) { return a / b; }
template <class T>
struct Halver {
  T by(T divisor) const {
    return [&] { return T(100) / divisor; }();
  }
};
using UnsignedHalver = Halver<unsigned>;

/// Each method fails with the lock held.
class Meter {
 public:
  int mean() {
    const std::lock_guard lock(mutex_);
    return total_ / count_;
  }
  int quietMean() noexcept {
    const std::lock_guard lock(mutex_);
    return total_ / count_;
  }
  int cell(int i) {
    const std::lock_guard lock(mutex_);
    return grid_.quietlyAt(i);
  }
  bool isFree() { return std::unique_lock(mutex_, std::try_to_lock).owns_lock(); }

 private:
  std::mutex mutex_;
  Grid grid_;
  int total_ = 1;
  int count_ = 0;
};

inline int ifWanted(const Grid* grid, double chance) { return chance > 0.5 ? grid->at(0) : -1; }
inline int firstOf(const std::shared_ptr<Grid>& grid) { return grid->at(0); }

inline int valueOf(const std::shared_ptr<int>& box) { return *box; }
inline int copyOf(std::unique_ptr<Grid> grid) { return Grid(*grid).at(0); }
inline int lengthTo(const int* values, int last) {
  int length = 0;
  while (values[length] != last) ++length;
  return length;
}
inline int spread(float* to, const float* from, int count) {
  for (; count > 0; --count) *to++ = *from++;
  return count;
}
inline int oddSum(const int* values, double limit) {
  int sum = 0;
  for (int i = 0; i < limit; ++i) {
    if (i % 2 == 0) continue;
    sum += values[i];
  }
  return sum;
}

/// A fault runs the destructors of these, though they can be copied.
struct Ticket {
  Ticket() { ++alive; }
  Ticket(const Ticket&) { ++alive; }
  ~Ticket() { --alive; }
  static inline int alive = 0;
};
inline int ticketed(int parts) noexcept {
  const Ticket ticket;
  return 12 / parts;
}
inline int ticketedAround(int parts) {
  const std::vector<Ticket> tickets(2);
  return ticketed(parts);
}
struct Word {
  constexpr ~Word() {}
  int length = 6;
};
constexpr int halved(int value) noexcept { return average(value, 2); }
constexpr int letters(int parts) noexcept {
  const Word word;
  return halved(word.length) / parts;
}
static_assert(letters(3) == 1);
inline int askQuietly(const std::function<int()>& ask) noexcept {
  static std::mutex mutex;
  const std::lock_guard lock(mutex);
  const Ticket ticket;
  return ask();
}

int compiledShare(int whole, int parts) noexcept;
int compiledLength(const char* text);
int compiledLengthIf(const char* text, double chance);

}  // namespace api

extern "C" int positive(int value);

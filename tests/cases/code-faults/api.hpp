// A failed assert, a division by zero and the use of a null parameter are exceptions, in headers and in source files.
#pragma once
#include <cassert>
#include <memory>
#include <mutex>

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

int compiledShare(int whole, int parts) noexcept;
int compiledLength(const char* text);

}  // namespace api

extern "C" int positive(int value);

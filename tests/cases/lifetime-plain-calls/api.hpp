// Lifetimes in their plainest forms: calls that take no callback, bodies in sight, and no rule.
#pragma once
#include <atomic>
#include <chrono>
#include <cstdlib>
#include <cstring>
#include <functional>
#include <memory>
#include <thread>
#include <vector>

namespace api {
inline std::atomic<bool> isWeighing{false};
inline std::atomic<bool> mayFinish{false};
inline bool scalesAreBusy() { return isWeighing; }
inline void letScalesFinish() { mayFinish = true; }
class Scales {
 public:
  int weigh() {
    isWeighing = true;
    while (!mayFinish) std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return grams_.at(0);
  }

 private:
  std::vector<int> grams_{250};
};

/// It is not thread-safe, and counts the pumps that are destroyed while it drains.
class Bilge {
 public:
  void drain() {
    isDraining_ = true;
    std::this_thread::sleep_for(std::chrono::milliseconds(300));
    isDraining_ = false;
  }
  int pumps() const { return pumps_; }
  int races() const { return races_; }

 private:
  friend class Pump;
  std::atomic<bool> isDraining_{false};
  std::atomic<int> pumps_{0};
  std::atomic<int> races_{0};
};
class Pump {
 public:
  explicit Pump(Bilge& bilge) : bilge_(bilge) { ++bilge.pumps_; }
  ~Pump() {
    if (bilge_.isDraining_) ++bilge_.races_;
    // Slow enough for the collector to be still at work when the call starts.
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    --bilge_.pumps_;
  }

 private:
  Bilge& bilge_;
};

struct Pennant {
  explicit Pennant(int stripes) : stripes(stripes) {}
  ~Pennant() { *const_cast<volatile int*>(&stripes) = -1; }
  int stripes;
};
inline void lendReference(const std::function<void(const Pennant&)>& use) { use(*std::make_unique<Pennant>(2)); }
inline void lendPointer(const std::function<void(const Pennant*)>& use) { use(std::make_unique<Pennant>(3).get()); }
struct Halyard {
  void setPennant(Pennant* value) { pennant = value; }
  Pennant* getPennant() const { return pennant; }
  Pennant* pennant = nullptr;
};

/// Java cannot make one, and nor can anything but a subclass.
class Beacon {
 public:
  virtual ~Beacon() { --burning_; }
  virtual int range() const = 0;
  static int burning() { return burning_; }

 protected:
  Beacon() { ++burning_; }

 private:
  static inline std::atomic<int> burning_{0};
};
class OilBeacon : public Beacon {
 public:
  int range() const override { return 12; }
};
inline Beacon* createBeacon() { return new OilBeacon; }

inline int countLetters(const char* text) { return static_cast<int>(std::strlen(text)); }
inline char* copyMotto() { return strdup("steady"); }
inline void discard(void* block) { std::free(block); }

/// The handler is the thread's own function, so there is no frame of the library's to catch in.
inline void signalAshore(std::function<void(int)> handler) { std::thread(handler, 1).join(); }
inline int askAshore(std::function<int()> question) {
  int answer = -1;
  std::thread([&] { answer = question(); }).join();
  return answer;
}
}  // namespace api

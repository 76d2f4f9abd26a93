// Frees that would meet a call: from another thread, from a callback, and from the collector.
#pragma once

#include <atomic>
#include <chrono>
#include <cstring>
#include <functional>
#include <stdexcept>
#include <thread>
#include <vector>

inline std::atomic<int> forecastsMade{0};
inline int liveForecasts() { return forecastsMade; }

struct Forecast {
  Forecast() { ++forecastsMade; }
  ~Forecast() { --forecastsMade; }
  int around(const std::function<void()>& during) const {
    during();
    return weights.at(0);
  }
  struct Part {
    int around(const std::function<void()>& during) const {
      during();
      return weights.at(0);
    }
    std::vector<int> weights{43};
  } part;
  int days[2]{5, 6};

 private:
  std::vector<int> weights{42};
};

inline int aroundBoth(const Forecast& first, const Forecast* second, const std::function<void()>& during) {
  return first.around(during) + second->around([] {});
}

/// It is not thread-safe, and counts the destructors that run while it is busy.
class Archive {
 public:
  void around(const std::function<void()>& during) {
    isBusy = true;
    during();
    isBusy = false;
  }
  int races() const { return raced; }
  int open() const { return queries; }

 private:
  friend class Query;
  std::atomic<bool> isBusy{false};
  std::atomic<int> raced{0};
  std::atomic<int> queries{0};
};

class Query {
 public:
  explicit Query(Archive& archive) : archive(archive) { ++archive.queries; }
  ~Query() {
    if (archive.isBusy) ++archive.raced;
    --archive.queries;
  }

 private:
  Archive& archive;
};

/// Nothing ties these to the function that would race with their destructors.
inline std::atomic<bool> isCounting{false};
inline std::atomic<int> tokenRaces{0};
inline std::atomic<int> tokensMade{0};
/// The first destructor works for longer than the program would wait for one that is blocked.
inline std::atomic<int> slowTokens{1};
struct Token {
  Token() { ++tokensMade; }
  ~Token() {
    const auto end = std::chrono::steady_clock::now() + std::chrono::milliseconds(slowTokens.exchange(0) * 250);
    do {
      if (isCounting) ++tokenRaces;
    } while (std::chrono::steady_clock::now() < end);
    --tokensMade;
  }
};
inline int countTokens() {
  isCounting = true;
  std::this_thread::sleep_for(std::chrono::microseconds(200));
  isCounting = false;
  return tokensMade;
}
inline int racesOfTokens() { return tokenRaces; }

inline std::atomic<int> couriersOut{0};
inline int liveCouriers() { return couriersOut; }
/// Its destructor joins its thread, and so must not run there.
class Courier {
 public:
  Courier() { ++couriersOut; }
  ~Courier() {
    thread.join();
    --couriersOut;
  }
  void start(std::function<void()> round) { thread = std::thread(std::move(round)); }
  void around(const std::function<void()>& during) { during(); }

 private:
  std::thread thread;
};

struct Manifest {
  ~Manifest() noexcept(false) { throw std::runtime_error("the disk is full"); }
};

inline void paint(unsigned char* pixels, int count) { std::memset(pixels, 42, count); }

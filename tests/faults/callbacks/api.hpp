// What the programs beside this file exit, crash and unload with. CallbackFaultsTest binds it once.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <string>
#include <thread>

inline int onWorker(std::function<int()> job) {
  int result = -1;
  std::thread([&] { result = job(); }).join();
  return result;
}

inline int applyTo(int value, int (*function)(int)) { return function(value); }
inline long long addressOf([[clang::noescape]] int (*function)(int)) { return reinterpret_cast<long long>(function); }
inline int applyAt(long long function, int value) { return reinterpret_cast<int (*)(int)>(function)(value); }

/// A thread's farewell is called, and then destroyed, after the JVM has let go of that thread.
inline void atThreadEnd(std::function<void()> farewell) {
  struct Leaver {
    std::function<void()> farewell;
    ~Leaver() { farewell(); }
  };
  static thread_local Leaver leaver;
  leaver.farewell = std::move(farewell);
  leaver.farewell();
}

// For exits.

namespace detail {
inline std::atomic<bool> isLookingUp{false};

struct Dictionary {
  ~Dictionary() {
    isAlive = false;
    std::puts("statics destroyed");
    // Gives a call that is still running the time to notice.
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  std::atomic<bool> isAlive{true};
};
}  // namespace detail

inline bool isLookingUp() { return detail::isLookingUp; }

/// Ends the process with status 99 if its static is destroyed under it.
inline void lookUp(int milliseconds) {
  static detail::Dictionary dictionary;
  if (!detail::isLookingUp.exchange(true)) std::puts("looking up");
  for (int i = 0; i < milliseconds; ++i) {
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    if (!dictionary.isAlive) std::_Exit(99);
  }
}

// For crashes.

inline void giveUp() { std::abort(); }
inline long long readAt(long long address) { return *reinterpret_cast<const long long*>(address); }
inline int callAt(long long address) { return reinterpret_cast<int (*)()>(address)() + 1; }
inline void crashOnWorker() { std::thread(giveUp).join(); }

// For guards.

namespace detail {
inline thread_local bool isQuiet = false;
}

struct Guard {
  Guard() { detail::isQuiet = true; }
  ~Guard() { detail::isQuiet = false; }
};
inline bool isQuiet() { return detail::isQuiet; }

// For class loaders.

struct Crate {
  int kilos = 1;
};
inline int lengthOf(const std::string& text) { return static_cast<int>(text.size()); }

/// Calls the job on a thread of its own until that returns false.
inline void repeat(std::function<bool()> job) {
  std::thread([job] {
    while (job()) std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }).detach();
}

// What the programs beside this file use up. ResourcesTest binds it once.
#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <chrono>
#include <cstdlib>
#include <stdexcept>
#include <thread>
#include <vector>

#include "../../support/system.hpp"

namespace detail {
inline constexpr std::size_t kFourMegabytes = std::size_t{4} << 20;
inline std::atomic<int> tokens{0};
inline std::atomic<int> stopping{0};
inline std::atomic<bool> mayStop{false};
}  // namespace detail

inline int peakMegabytes() { return support::peakMegabytes(); }
inline int liveTokens() { return detail::tokens; }

struct Token {
  Token() { ++detail::tokens; }
  Token(const Token&) = delete;
  ~Token() { --detail::tokens; }
};

class Image {
  std::vector<char> pixels_ = std::vector<char>(detail::kFourMegabytes, 1);
};

/// Takes its 16 MB long after it was made.
class Job {
 public:
  int run() {
    work_.assign(4 * detail::kFourMegabytes, 1);
    return work_.back();
  }

 private:
  std::vector<char> work_;
};

inline int stoppingClients() { return detail::stopping; }
inline void letClientsStop() { detail::mayStop = true; }

/// Its destructor waits until it is told to go on, and then uses its token.
class Client {
 public:
  explicit Client(const Token& token) : token_(token) {}
  ~Client() {
    ++detail::stopping;
    while (!detail::mayStop) std::this_thread::sleep_for(std::chrono::milliseconds(5));
    --detail::stopping;
  }

 private:
  [[maybe_unused]] const Token& token_;
};

inline void limitFiles(int most) { support::limitFiles(most); }

inline void failWithFilesLimitedTo(int most) {
  limitFiles(most);
  throw std::runtime_error("too many open files");
}

class Archive {
 public:
  explicit Archive(int files) {
    for (int i = 0; i < files; ++i) {
      descriptors_.push_back(::open(support::kNullFile, O_RDONLY));
      if (descriptors_.back() < 0) throw std::runtime_error("too many open files");
    }
  }
  Archive(const Archive&) = delete;
  ~Archive() {
    for (const int descriptor : descriptors_) ::close(descriptor);
  }

 private:
  std::vector<int> descriptors_;
};

inline void* newBlock() { return std::malloc(detail::kFourMegabytes); }

/// Frees a block, and returns whether it came from pool.cpp.
inline bool freePooled(void* block) {
  const bool isPooled = reinterpret_cast<bool (*)(void*)>(support::findFunction("isPooled"))(block);
  std::free(block);
  return isPooled;
}

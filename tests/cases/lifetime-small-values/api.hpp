#pragma once

#include <atomic>
#include <memory>
#include <new>

namespace api {

struct Inert {
  int value;
  explicit Inert(int start) : value(start) {}
  Inert next() const { return Inert(value + 1); }
};

struct Destroyed {
  Destroyed() { ++alive; }
  ~Destroyed() { --alive; }
  static int count() { return alive; }

 private:
  static inline std::atomic<int> alive;
};

struct Pooled {
  static void* operator new(std::size_t size) {
    ++alive;
    return ::operator new(size);
  }
  static void operator delete(void* memory) {
    --alive;
    ::operator delete(memory);
  }
  static int count() { return alive; }

 private:
  static inline std::atomic<int> alive;
};

struct FromPool : Pooled {};

struct Shelf {
  void take(std::unique_ptr<Inert> given) { alone_ = std::move(given); }
  void share(std::shared_ptr<Inert> given) { shared_ = std::move(given); }
  int sum() const { return alone_->value + shared_->value; }

 private:
  std::unique_ptr<Inert> alone_;
  std::shared_ptr<Inert> shared_;
};

}  // namespace api

// The checking mode: what Sunda frees is overwritten and held back, so that a pointer which C++ has kept reads poison,
// and not the old value or another object's.

#include <cstdio>
#include <cstdlib>
#include <cstring>

#include "exports.hpp"
#include "system.hpp"

namespace sunda::rt {

bool isChecking = false;

constexpr std::size_t kMostBytes = std::size_t{256} << 20;
// What holding a block costs, beyond its size.
constexpr std::size_t kOverhead = 64;

struct Held {
  Held* next;
  unsigned char* bytes;
  std::size_t size;
  void (*free)(void*);
};

static Lock lock;
static Held* oldest = nullptr;
static Held* newest = nullptr;
static std::size_t heldBytes = 0;

static void check(const Held& held) noexcept {
  for (std::size_t i = 0; i < held.size; ++i) {
    if (held.bytes[i] == kPoison) continue;
    static_cast<void>(std::fprintf(stderr,
                                   "Sunda: C++ wrote to byte %zu of %zu at %p after Java had freed them. Some function "
                                   "keeps its argument: say which with `keeps` in sunda.toml.\n",
                                   i, held.size, static_cast<void*>(held.bytes)));
    return;
  }
}

/// Call this with the lock.
static void releaseDownTo(std::size_t bytes) noexcept {
  while (heldBytes > bytes) {
    Held* held = oldest;
    oldest = held->next;
    heldBytes -= held->size + kOverhead;
    check(*held);
    if (held->free != nullptr) held->free(held->bytes);
    std::free(held);
  }
}

void quarantine(word address, word size, void (*free)(void*)) noexcept {
  std::memset(to<void*>(address), kPoison, size);
  auto* held = static_cast<Held*>(std::malloc(sizeof(Held)));
  if (held == nullptr) return;
  *held = {nullptr, to<unsigned char*>(address), static_cast<std::size_t>(size), free};
  lock.acquire();
  (oldest == nullptr ? oldest : newest->next) = held;
  newest = held;
  heldBytes += held->size + kOverhead;
  releaseDownTo(kMostBytes);
  lock.release();
}

word discard(word block) noexcept {
  if (isChecking && block != 0) {
    quarantine(block, blockBytes(to<void*>(block)), std::free);
  } else {
    std::free(to<void*>(block));
  }
  return 0;
}

/// A binding's `operator delete` may have been unloaded by now, so this frees nothing.
__attribute__((destructor)) static void checkAtExit() noexcept {
  if (!lock.acquireAtExit()) return;
  for (const Held* held = oldest; held != nullptr; held = held->next) check(*held);
  lock.release();
}

}  // namespace sunda::rt

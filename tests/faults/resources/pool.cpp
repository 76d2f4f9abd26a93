// An allocator to preload. It serves blocks of 4 MB from a pool, which keeps them resident for good.

#include <sys/mman.h>

#include <array>
#include <cstddef>
#include <mutex>

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming): glibc chose these names.
extern "C" void* __libc_malloc(std::size_t size);
extern "C" void __libc_free(void* block);

namespace {

constexpr std::size_t kBlockSize = std::size_t{4} << 20;
constexpr std::size_t kBlocks = 2048;

std::mutex lock;
char* pool = nullptr;
std::array<bool, kBlocks> isTaken;

}  // namespace

extern "C" bool isPooled(void* block) {
  return pool != nullptr && block >= pool && block < pool + kBlocks * kBlockSize;
}

extern "C" void* malloc(std::size_t size) {
  if (size != kBlockSize) return __libc_malloc(size);
  const std::scoped_lock guard(lock);
  if (pool == nullptr) {
    const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE;
    pool = static_cast<char*>(mmap(nullptr, kBlocks * kBlockSize, PROT_READ | PROT_WRITE, flags, -1, 0));
  }
  for (std::size_t i = 0; i < kBlocks; ++i) {
    if (isTaken[i]) continue;
    isTaken[i] = true;
    return pool + i * kBlockSize;
  }
  return nullptr;
}

extern "C" void free(void* block) {
  if (!isPooled(block)) return __libc_free(block);
  const std::scoped_lock guard(lock);
  isTaken[(static_cast<char*>(block) - pool) / kBlockSize] = false;
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

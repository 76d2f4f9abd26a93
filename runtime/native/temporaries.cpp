// Arguments that outlive their call, because its result or receiver points into them.

#include <cstdlib>

#include "sunda/services.hpp"

namespace sunda {

struct alignas(std::max_align_t) Temporary {
  Temporary* next;
  void (*destroy)(void*);
};

word freeBlock(word block) noexcept {
  std::free(to<void*>(block));
  return 0;
}

word newTemporary(word temporaries, word bytes) noexcept {
  void* block = std::malloc(sizeof(Temporary) + bytes);
  if (block == nullptr) return 0;
  auto*& head = ref<Temporary*>(temporaries);
  head = ::new (block) Temporary{head, nullptr};
  return from(head + 1);
}

word dropTemporaries(word head) noexcept {
  for (auto* temporary = to<Temporary*>(head); temporary != nullptr;) {
    Temporary* next = temporary->next;
    if (temporary->destroy != nullptr) temporary->destroy(temporary + 1);
    std::free(temporary);
    temporary = next;
  }
  return 0;
}

void* allocateTemporary(word temporaries, std::size_t bytes) {
  const word memory = newTemporary(temporaries, static_cast<word>(bytes));
  if (memory == 0) throw std::bad_alloc();
  return to<void*>(memory);
}

void destroyLastTemporaryWith(word temporaries, void (*destroy)(void*)) noexcept {
  ref<Temporary*>(temporaries)->destroy = destroy;
}

}  // namespace sunda

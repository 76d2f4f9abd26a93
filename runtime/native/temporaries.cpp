// Arguments that outlive their call, because its result or receiver points into them.

#include <cstdlib>

#include "exports.hpp"

namespace sunda::rt {

struct alignas(std::max_align_t) Temporary {
  Temporary* next;
  void (*destroy)(void*);
};

word newTemporary(word list, word bytes) noexcept {
  void* block = std::malloc(sizeof(Temporary) + bytes);
  if (block == nullptr) return 0;
  auto*& head = ref<Temporary*>(list);
  head = ::new (block) Temporary{head, nullptr};
  return from(head + 1);
}

word dropTemporaries(word head) noexcept {
  for (auto* temporary = to<Temporary*>(head); temporary != nullptr;) {
    Temporary* next = temporary->next;
    if (temporary->destroy != nullptr) temporary->destroy(temporary + 1);
    discard(from(temporary));
    temporary = next;
  }
  return 0;
}

void setTemporaryDestructor(word list, void (*destroy)(void*)) noexcept { ref<Temporary*>(list)->destroy = destroy; }

}  // namespace sunda::rt

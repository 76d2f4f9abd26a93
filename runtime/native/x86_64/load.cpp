#include "probe.hpp"

namespace sunda::rt {

word loadWithMark(word address) noexcept {
  word value = -1;
  asm volatile("movabsq %2, %%r11; movq (%%rcx), %%rax; xorl %%r11d, %%r11d"
               : "+a"(value)
               : "c"(address), "i"(kProbeMark)
               : "r11", "cc", "memory");
  return value;
}

}  // namespace sunda::rt

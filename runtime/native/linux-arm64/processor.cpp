#include "linux/processor.hpp"

#include "probe.hpp"

namespace sunda::rt {

const bool kProtectionInterrupts = false;

// DWARF's number for xN is N, as is a context's.
const int kPreservedRegisters[] = {19, 20, 21, 22, 23, 24, 25, 26, 27, 28, 29, -1};
constexpr int kJavaThread = 28;
constexpr int kLink = 30;
constexpr int kMarked = 9;
constexpr word kInstructionBytes = 4;

word javaThreadIn(const word* preserved) noexcept { return preserved[kJavaThread - kPreservedRegisters[0]]; }

Position positionOf(const ucontext_t& context) noexcept {
  return {from(context.uc_mcontext.pc), from(context.uc_mcontext.sp)};
}

Position positionOfCall(const ucontext_t& context) noexcept {
  return {from(context.uc_mcontext.regs[kLink]) - kInstructionBytes, from(context.uc_mcontext.sp)};
}

void setPosition(ucontext_t& context, Position position) noexcept {
  context.uc_mcontext.pc = position.counter;
  context.uc_mcontext.sp = position.stack;
}

void setResult(ucontext_t& context, const word* preserved, word result) noexcept {
  for (int i = 0; kPreservedRegisters[i] >= 0; ++i) context.uc_mcontext.regs[kPreservedRegisters[i]] = preserved[i];
  context.uc_mcontext.regs[0] = result;
}

word loadWithMark(word address) noexcept {
  word value = -1;
  asm volatile("mov x9, %2; ldr %0, [%1]; mov x9, xzr" : "+&r"(value) : "r"(address), "r"(kProbeMark) : "x9", "memory");
  return value;
}

bool skipMarkedLoad(ucontext_t& context) noexcept {
  if (from(context.uc_mcontext.regs[kMarked]) != kProbeMark) return false;
  context.uc_mcontext.pc += kInstructionBytes;
  return true;
}

void copyContext(const ucontext_t& context, ucontext_t& copy) noexcept { copy = context; }

}  // namespace sunda::rt

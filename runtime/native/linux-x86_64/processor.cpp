#include "linux/processor.hpp"

#include "probe.hpp"
#include "x86_64/load.hpp"

namespace sunda::rt {

const bool kProtectionInterrupts = true;

const int kPreservedRegisters[] = {3, 6, 12, 13, 14, 15, -1};
/// The same, as a context numbers them.
constexpr int kPreservedInContext[] = {REG_RBX, REG_RBP, REG_R12, REG_R13, REG_R14, REG_R15};

word javaThreadIn(const word* preserved) noexcept { return preserved[5]; }  // r15

Position positionOf(const ucontext_t& context) noexcept {
  return {context.uc_mcontext.gregs[REG_RIP], context.uc_mcontext.gregs[REG_RSP]};
}

Position positionOfCall(const ucontext_t& context) noexcept {
  const word stack = positionOf(context).stack;
  return {wordAt(stack, 0) - 1, stack + word{sizeof(word)}};
}

void setPosition(ucontext_t& context, Position position) noexcept {
  context.uc_mcontext.gregs[REG_RIP] = position.counter;
  context.uc_mcontext.gregs[REG_RSP] = position.stack;
}

void setResult(ucontext_t& context, const word* preserved, word result) noexcept {
  for (const int each : kPreservedInContext) context.uc_mcontext.gregs[each] = *preserved++;
  context.uc_mcontext.gregs[REG_RAX] = result;
}

bool skipMarkedLoad(ucontext_t& context) noexcept {
  if (context.uc_mcontext.gregs[REG_R11] != kProbeMark) return false;
  context.uc_mcontext.gregs[REG_RIP] += kMarkedLoadBytes;
  return true;
}

void copyContext(const ucontext_t& context, ucontext_t& copy) noexcept {
  copy = context;
  copy.uc_mcontext.fpregs = &copy.__fpregs_mem;
}

}  // namespace sunda::rt

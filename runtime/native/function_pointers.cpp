// C function pointers. Each needs an address of its own, and any signature must pass through, so this is machine code.
//
// All the pointers of a signature lead to one stub of the JVM's, by way of the checks of upcalls.cpp: the stub alone
// would end the process on a full stack or during exit. Java is told, or asks, which was called. A pointer has no data
// but its address, so one block of them can be mapped again and again, and a new pointer costs no memory.

#include <sys/mman.h>

#include <cstdint>
#include <cstring>
#include <initializer_list>

#include "exports.hpp"

namespace sunda::rt {

#if defined(__x86_64__)

/// What the function pointers of one block lead to.
struct Guarded {
  void (*checks)();
  word stub;
  word stackWords;   ///< No fewer than its arguments take on the stack.
  word bytesToZero;  ///< Of a result that is returned in the caller's memory.
  word pointerSlot;  ///< From rbp: the saved register in which the stub gets the pointer, or the pointer's own slot.
};

extern "C" SUNDA_HIDDEN void sunda_guarded();

// With a Guarded in r10 and the pointer in r11: saves the arguments, asks sunda_admit, and then returns zero, jumps to
// the stub, or calls it with a copy of the arguments so that sunda_leave can follow.
asm(R"(
  .pushsection .text.sunda_guarded, "ax", @progbits
  .globl sunda_guarded
  .hidden sunda_guarded
  .type sunda_guarded, @function
sunda_guarded:
  .cfi_startproc
  push %rbp
  .cfi_def_cfa_offset 16
  .cfi_offset %rbp, -16
  mov %rsp, %rbp
  .cfi_def_cfa_register %rbp
  .irp name, r10, rdi, rsi, rdx, rcx, r8, r9, r11
  push %\name
  .endr
  sub $64, %rsp
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
  movq %xmm\i, 8*\i(%rsp)
  .endr
  mov %r11, %rdi
  call sunda_admit
  mov -8(%rbp), %r10
  mov 32(%r10), %rcx
  mov -64(%rbp), %rdx
  mov %rdx, (%rbp,%rcx)
  mov -16(%rbp), %rdi
  test %eax, %eax
  jz 3f

  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
  movq 8*\i(%rsp), %xmm\i
  .endr
  mov -24(%rbp), %rsi
  mov -32(%rbp), %rdx
  mov -40(%rbp), %rcx
  mov -48(%rbp), %r8
  mov -56(%rbp), %r9
  cmp $2, %eax
  jne 5f
  .cfi_remember_state
  leave
  .cfi_def_cfa %rsp, 8
  jmp *8(%r10)
5:
  .cfi_restore_state
  mov 16(%r10), %rax
  test %rax, %rax
  jz 2f
1:
  push 8(%rbp,%rax,8)
  dec %rax
  jnz 1b
2:
  call *8(%r10)
  mov %rax, -8(%rbp)
  mov %rdx, -16(%rbp)
  movq %xmm0, -24(%rbp)
  movq %xmm1, -32(%rbp)
  call sunda_leave
  mov -8(%rbp), %rax
  mov -16(%rbp), %rdx
  movq -24(%rbp), %xmm0
  movq -32(%rbp), %xmm1
  jmp 4f

3:
  xor %eax, %eax
  xor %edx, %edx
  pxor %xmm0, %xmm0
  pxor %xmm1, %xmm1
  mov 24(%r10), %rcx
  jrcxz 4f
  rep stosb
  mov -16(%rbp), %rax
4:
  leave
  .cfi_def_cfa %rsp, 8
  ret
  .cfi_endproc
  .size sunda_guarded, . - sunda_guarded
  .popsection
)");

constexpr word kLargestResultInRegisters = 16;

static void writeBlock(char* block, word bytes, const Guarded& guarded) noexcept {
  // lea guarded(%rip), %r10; jmp *(%r10)
  constexpr unsigned char kHead[16] = {0x4C, 0x8D, 0x15, 0x09, 0, 0, 0, 0x41, 0xFF, 0x22};
  static_assert(sizeof kHead + sizeof guarded <= kPointerBlockHead);
  std::memcpy(block, kHead, sizeof kHead);
  std::memcpy(block + sizeof kHead, &guarded, sizeof guarded);
  // endbr64; lea (this address), %r11; jmp (the head)
  constexpr unsigned char kPointer[] = {0xF3, 0x0F, 0x1E, 0xFA, 0x4C, 0x8D, 0x1D, 0xF5, 0xFF, 0xFF, 0xFF, 0xE9};
  for (word at = kPointerBlockHead; at < bytes; at += kPointerBytes) {
    const auto toHead = static_cast<std::int32_t>(-(at + kPointerBytes));
    static_assert(sizeof kPointer + sizeof toHead == kPointerBytes);
    std::memcpy(block + at, kPointer, sizeof kPointer);
    std::memcpy(block + at + sizeof kPointer, &toHead, sizeof toHead);
  }
}

/// `told` is the integer register, from 0 to 5, in which the stub takes the pointer as one more argument; or 6 for
/// none.
word newPointers(word bytes, word stub, word argumentWords, word resultBytes, word told) noexcept {
  // An even number of words keeps the stack aligned.
  const Guarded guarded{sunda_guarded, stub, (argumentWords + 1) & ~word{1},
                        resultBytes > kLargestResultInRegisters ? resultBytes : 0, -16 - 8 * told};
  // Only shared memory can be mirrored, but a system may refuse to run code in it.
  for (const int sharing : {MAP_SHARED, MAP_PRIVATE}) {
    void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, sharing | MAP_ANONYMOUS, -1, 0);
    if (block == MAP_FAILED) continue;
    writeBlock(static_cast<char*>(block), bytes, guarded);
    if (mprotect(block, bytes, PROT_READ | PROT_EXEC) == 0) return from(block);
    munmap(block, bytes);
  }
  return 0;
}

#else

word newPointers(word /*bytes*/, word /*stub*/, word /*argumentWords*/, word /*resultBytes*/, word /*told*/) noexcept {
  return 0;
}

#endif

word mirrorPointers(word block, word bytes) noexcept {
  void* mirror = mremap(to<void*>(block), 0, bytes, MREMAP_MAYMOVE);
  if (mirror == MAP_FAILED) return 0;
  // The same pages would count as resident once for each mirror. A call brings its page back.
  madvise(to<void*>(block), bytes, MADV_DONTNEED);
  return from(mirror);
}

}  // namespace sunda::rt

// Puts the checks of upcalls.cpp before a C function pointer. The JVM's own stub would end the process on a full stack
// or during exit. Each pointer needs code of its own, and any signature must pass through, so this is machine code.

#include <pthread.h>
#include <sys/mman.h>

#include <cstring>

#include "exports.hpp"

namespace sunda::rt {

#if defined(__x86_64__)

/// What one function pointer leads to. Its code is one page before it.
struct Guarded {
  void (*checks)();
  word stub;
  word stackWords;   ///< No fewer than its arguments take on the stack.
  word bytesToZero;  ///< Of a result that is returned in the caller's memory.
};

extern "C" SUNDA_HIDDEN void sunda_guarded();

// With a Guarded in r10: saves the arguments, asks sunda_admit, and then returns zero, jumps to the stub, or calls
// it with a copy of the arguments so that sunda_leave can follow.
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
  .irp name, r10, rdi, rsi, rdx, rcx, r8, r9, r9
  push %\name
  .endr
  sub $64, %rsp
  .irp i, 0, 1, 2, 3, 4, 5, 6, 7
  movq %xmm\i, 8*\i(%rsp)
  .endr
  call sunda_admit
  mov -8(%rbp), %r10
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

constexpr std::size_t kPage = 4096;
constexpr word kLargestResultInRegisters = 16;

/// Returns a page of Guarded, after one of code for them that is never writable again. Null if the system refuses.
static Guarded* newPage() noexcept {
  void* pages = mmap(nullptr, 2 * kPage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) return nullptr;
  // endbr64; lea (this address + one page), %r10; jmp *(%r10)
  constexpr unsigned char kCode[] = {0xF3, 0x0F, 0x1E, 0xFA, 0x4C, 0x8D, 0x15, 0xF5, 0x0F, 0, 0, 0x41, 0xFF, 0x22};
  for (std::size_t at = 0; at < kPage; at += sizeof(Guarded)) {
    std::memcpy(static_cast<char*>(pages) + at, kCode, sizeof(kCode));
  }
  if (mprotect(pages, kPage, PROT_READ | PROT_EXEC) == 0) return to<Guarded*>(from(pages) + word{kPage});
  munmap(pages, 2 * kPage);
  return nullptr;
}

/// Returns a function pointer that checks and then calls `stub`; or `stub` itself, if there is no memory for code.
word guardStub(word stub, word argumentWords, word resultBytes) noexcept {
  static pthread_mutex_t mutex = PTHREAD_MUTEX_INITIALIZER;
  static Guarded* next = nullptr;
  pthread_mutex_lock(&mutex);
  if (from(next) % kPage == 0) next = newPage();
  Guarded* guarded = next == nullptr ? nullptr : next++;
  pthread_mutex_unlock(&mutex);
  if (guarded == nullptr) return stub;
  // An even number of words keeps the stack aligned.
  *guarded = {sunda_guarded, stub, (argumentWords + 1) & ~word{1},
              resultBytes > kLargestResultInRegisters ? resultBytes : 0};
  return from(guarded) - word{kPage};
}

#else

word guardStub(word stub, word /*argumentWords*/, word /*resultBytes*/) noexcept { return stub; }

#endif

}  // namespace sunda::rt

// Knows Clang's code for the edge of a `noexcept` function on x86-64.

#include "../unwinding.hpp"

namespace sunda {

static void skipBranchTarget(Reader& code) { code.skips(0xF3, 0x0F, 0x1E, 0xFA); }  // endbr64

static bool skipsCall(Reader& code) {
  if (!code.skips(0xE8) && !code.skips(0xFF, 0x15)) return false;
  code.fixed<int>();
  return true;
}

/// That of a function which only makes calls, with a frame pointer or without. Linux's come first, and then Windows's.
static bool skipsPrologue(Reader& code) {
  return code.skips(0x50) ||                                                      // push %rax
         code.skips(0x55, 0x48, 0x89, 0xE5) ||                                    // push %rbp; mov %rsp, %rbp
         code.skips(0x48, 0x83, 0xEC, 0x28) ||                                    // sub $40, %rsp
         code.skips(0x55, 0x48, 0x83, 0xEC, 0x20, 0x48, 0x8D, 0x6C, 0x24, 0x20);  // push %rbp; sub; lea
}

bool onlyTerminates(word handler) {
  Reader code(handler);
  skipBranchTarget(code);
  if (code.skips(0xEB)) {  // jmp
    code.follow<signed char>();
  } else if (code.skips(0xE9)) {
    code.follow<int>();
  }
  // mov %rax, %rdi, or on Windows %rcx; call
  if (!code.skips(0x48, 0x89, 0xC7, 0xE8) && !code.skips(0x48, 0x89, 0xC1, 0xE8)) return false;
  code.follow<int>();
  if (code.at() == from(&sunda_pass_fault)) return true;
  skipBranchTarget(code);
  return skipsPrologue(code) && skipsCall(code) && skipsCall(code);
}

}  // namespace sunda

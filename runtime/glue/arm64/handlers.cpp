// Knows Clang's code for the edge of a `noexcept` function on 64-bit Arm.

#include <cstdint>

#include "../unwinding.hpp"

namespace sunda {

/// An instruction, whatever its operands in the bits that the mask leaves out.
struct Pattern {
  std::uint32_t bits;
  std::uint32_t mask = ~0U;
};

constexpr Pattern kHint{0xD503201F, 0xFFFFF01F};          // nop, bti, paciasp
constexpr Pattern kJump{0x14000000, 0xFC000000};          // b
constexpr Pattern kCall{0x94000000, 0xFC000000};          // bl
constexpr Pattern kAddress{0x10000000, 0x1F000000};       // adr, adrp
constexpr Pattern kAdd{0x91000000, 0xFFC00000};           // add
constexpr Pattern kLoad{0xF9400000, 0xFFC00000};          // ldr
constexpr Pattern kCallRegister{0xD63F0000, 0xFFFFFC1F};  // blr
constexpr Pattern kPushLink{0xF81F0FFE};                  // str x30, [sp, #-16]!
constexpr Pattern kPushFrame{0xA9BF7BFD};                 // stp x29, x30, [sp, #-16]!
constexpr Pattern kSetFrame{0x910003FD};                  // mov x29, sp

static bool skips(Reader& code, Pattern pattern) {
  Reader ahead = code;
  if ((ahead.fixed<std::uint32_t>() & pattern.mask) != pattern.bits) return false;
  code = ahead;
  return true;
}

/// Goes on at the target, if that jump or call is next. Its low 26 bits are a signed count of instructions.
static bool follows(Reader& code, Pattern branch) {
  const word start = code.at();
  if (!skips(code, branch)) return false;
  const word steps = Reader(start).fixed<std::uint32_t>() & 0x3FFFFFF;
  code = Reader(start + (4 * (steps < 0x2000000 ? steps : steps - 0x4000000)));
  return true;
}

static bool skipsCall(Reader& code) {
  if (skips(code, kCall)) return true;
  // With -fno-plt it is `adrp; ldr; blr`, whose first two the linker may turn into `adrp; add` or `nop; adr`.
  skips(code, kHint);
  if (!skips(code, kAddress)) return false;
  if (!skips(code, kLoad)) skips(code, kAdd);
  return skips(code, kCallRegister);
}

/// A handler starts with the exception in the register of a first argument.
bool onlyTerminates(word handler) {
  Reader code(handler);
  skips(code, kHint);
  follows(code, kJump);
  if (!follows(code, kCall)) return false;
  if (code.at() == from(&sunda_pass_fault)) return true;
  skips(code, kHint);
  const bool hasPrologue = skips(code, kPushLink) || (skips(code, kPushFrame) && skips(code, kSetFrame));
  return hasPrologue && skipsCall(code) && skipsCall(code);
}

}  // namespace sunda

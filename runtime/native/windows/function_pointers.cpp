// C function pointers that call Java. The calling convention is simple enough to need no library: each argument is one
// word, and the first four are in the registers of their places.
//
// Say that a lambda is passed as `int (*)(const void*, const void*)`. It gets the address of one stub in a block of
// them. The stub jumps to `sunda_enter_pointer`, which puts the arguments in a row for `answer`. That calls Java as any
// callback does, with the stub's address in place of a method's index.
//
// An address is not used again soon, so that a stale call cannot reach another lambda. Once every lambda of a block has
// gone, the block is retired: it keeps its addresses but has no memory. A stale call then faults, and `redirect` sends
// it on as a stub that leads to no lambda would.

#include <malloc.h>
#include <windows.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "exports.hpp"

// Takes the Kind in r10 and the pointer in r11. The caller has left room for four words below its other arguments.
asm(R"(
  .text
  .seh_proc sunda_enter_pointer
sunda_enter_pointer:
  sub $72, %rsp
  .seh_stackalloc 72
  .seh_endprologue
  mov %rcx, 80(%rsp)
  mov %rdx, 88(%rsp)
  mov %r8, 96(%rsp)
  mov %r9, 104(%rsp)
  movq %xmm0, 32(%rsp)
  movq %xmm1, 40(%rsp)
  movq %xmm2, 48(%rsp)
  movq %xmm3, 56(%rsp)
  mov %r10, %rcx
  mov %r11, %rdx
  lea 80(%rsp), %r8
  lea 32(%rsp), %r9
  call sunda_answer_pointer
  movq %rax, %xmm0
  add $72, %rsp
  ret
  .seh_endproc
)");

extern "C" void sunda_enter_pointer();

namespace sunda::rt {
namespace {

constexpr word kRegisters = 4;

/// A parameter or a result.
struct Value {
  char letter;  ///< As in a signature, where a parenthesis opens a struct.
  word bytes;
  word alignment;

  [[nodiscard]] bool isStruct() const { return letter == '('; }
  [[nodiscard]] bool isFloating() const { return letter == 'F' || letter == 'D'; }
  /// Any other struct is passed in a word, as an integer is.
  [[nodiscard]] bool isByAddress() const { return bytes != 1 && bytes != 2 && bytes != 4 && bytes != 8; }
};

/// What the pointers of one Java class share. It is never freed.
struct Kind {
  PointerKind shared;
  Value result;
  word count;
  Value* parameters;
};

/// A block that has been retired, and may be in use again. It is never freed.
struct Retired {
  word start;
  const Kind* kind;
  Retired* next;
};

Retired* retired;

word roundUp(word bytes, word alignment) { return (bytes + alignment - 1) & -alignment; }

Value readValue(const char*& next) {
  const char letter = *next++;
  switch (letter) {
    case '(': break;
    case 'V':
    case 'Z':
    case 'B': return {letter, 1, 1};
    case 'C':
    case 'S': return {letter, 2, 2};
    case 'I':
    case 'F': return {letter, 4, 4};
    default: return {letter, 8, 8};
  }
  Value whole{letter, 0, 1};
  while (*next != ')') {
    const Value member = readValue(next);
    whole.bytes = roundUp(whole.bytes, member.alignment) + member.bytes;
    whole.alignment = std::max(whole.alignment, member.alignment);
  }
  ++next;
  whole.bytes = roundUp(whole.bytes, whole.alignment);
  return whole;
}

/// The bits above a narrow value are left as they happen to be.
word wordOf(const Value& type, const word& passed) {
  switch (type.letter) {
    case '(': return type.isByAddress() ? passed : from(&passed);
    case 'Z': return static_cast<std::uint8_t>(passed);
    case 'B': return static_cast<std::int8_t>(passed);
    case 'C': return static_cast<std::uint16_t>(passed);
    case 'S': return static_cast<std::int16_t>(passed);
    case 'I':
    case 'F': return static_cast<std::int32_t>(passed);
    default: return passed;
  }
}

/// Returns the bits of the result, whichever register they belong in.
[[gnu::used]] word answer(const Kind& kind, word pointer, const word* row, const word* floating) noexcept
    asm("sunda_answer_pointer");

word answer(const Kind& kind, word pointer, const word* row, const word* floating) noexcept {
  // The place for a large result comes before the arguments.
  const word first = kind.result.isByAddress() ? 1 : 0;
  auto* words = static_cast<word*>(alloca(kind.count * sizeof(word)));
  for (word i = 0; i < kind.count; ++i) {
    const Value& type = kind.parameters[i];
    const word place = first + i;
    words[i] = wordOf(type, type.isFloating() && place < kRegisters ? floating[place] : row[place]);
  }
  word smallResult = 0;
  Frame frame;
  frame.arguments = words;
  frame.result = kind.result.isByAddress() ? to<void*>(row[0]) : &smallResult;
  frame.canUnwind = 0;
  std::memset(frame.result, 0, kind.result.bytes);
  const word value = upcall(kind.shared.id, pointer, &frame);
  if (!kind.result.isStruct()) return value;
  return kind.result.isByAddress() ? row[0] : smallResult;
}

struct [[gnu::packed]] Stub {
  unsigned char loadKind[2] = {0x49, 0xBA};  // movabs $kind, %r10
  word kind;
  unsigned char loadPointer[2] = {0x49, 0xBB};  // movabs $pointer, %r11
  word pointer;
  unsigned char jump[6] = {0xFF, 0x25};  // jmp *entry(%rip)
  word entry = from(&sunda_enter_pointer);
};

static_assert(sizeof(Stub) <= kPointerBytes);

Retired* retiredAround(word address) {
  if (address % kPointerBytes != 0) return nullptr;
  Retired* block = __atomic_load_n(&retired, __ATOMIC_ACQUIRE);
  while (block != nullptr && (address < block->start || address >= block->start + kPointerBlockBytes))
    block = block->next;
  return block;
}

LONG redirect(EXCEPTION_POINTERS* fault) {
  const EXCEPTION_RECORD& record = *fault->ExceptionRecord;
  CONTEXT& context = *fault->ContextRecord;
  const bool isBadCall =
      record.ExceptionCode == EXCEPTION_ACCESS_VIOLATION && record.ExceptionInformation[1] == context.Rip;
  const Retired* block = isBadCall ? retiredAround(from(context.Rip)) : nullptr;
  if (block == nullptr) return EXCEPTION_CONTINUE_SEARCH;
  context.R10 = from(__atomic_load_n(&block->kind, __ATOMIC_ACQUIRE));
  context.R11 = 0;
  context.Rip = from(&sunda_enter_pointer);
  return EXCEPTION_CONTINUE_EXECUTION;
}

bool installRedirection() {
  static INIT_ONCE once = INIT_ONCE_STATIC_INIT;
  const auto install = [](INIT_ONCE*, void*, void**) -> BOOL {
    return AddVectoredExceptionHandler(/*First=*/1, redirect) != nullptr ? TRUE : FALSE;
  };
  return InitOnceExecuteOnce(&once, install, nullptr, nullptr) != 0;
}

/// Returns false with no memory.
bool noteRetired(word start, const Kind* kind) {
  if (Retired* known = retiredAround(start)) {
    __atomic_store_n(&known->kind, kind, __ATOMIC_RELEASE);
    return true;
  }
  auto* block = static_cast<Retired*>(std::malloc(sizeof(Retired)));
  if (block == nullptr) return false;
  *block = {start, kind, nullptr};
  while (!__atomic_compare_exchange_n(&retired, &block->next, block, false, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE)) {
  }
  return true;
}

}  // namespace

word newPointerKind(word letters, word id) noexcept {
  const char* next = to<const char*>(letters);
  // There are no more parameters than letters.
  auto* kind = static_cast<Kind*>(std::calloc(1, sizeof(Kind) + (std::strlen(next) * sizeof(Value))));
  if (kind == nullptr) return 0;
  kind->result = readValue(next);
  kind->parameters = to<Value*>(from(kind + 1));
  ++next;  // The colon.
  while (*next != '\0') kind->parameters[kind->count++] = readValue(next);
  kind->shared = {id, kind->result.bytes};
  return from(kind);
}

word newPointers(word kind, word place) noexcept {
  const DWORD steps = MEM_COMMIT | (place == 0 ? MEM_RESERVE : 0);
  void* block = VirtualAlloc(to<void*>(place), kPointerBlockBytes, steps, PAGE_READWRITE);
  if (block == nullptr) return 0;
  for (word at = from(block); at < from(block) + kPointerBlockBytes; at += kPointerBytes)
    ::new (to<void*>(at)) Stub{.kind = kind, .pointer = at};
  DWORD before = 0;
  if (VirtualProtect(block, kPointerBlockBytes, PAGE_EXECUTE_READ, &before) == 0) {
    if (place == 0) VirtualFree(block, 0, MEM_RELEASE);
    return 0;
  }
  FlushInstructionCache(GetCurrentProcess(), block, kPointerBlockBytes);
  return from(block);
}

word retirePointers(word kind, word block) noexcept {
  // If a step fails the block stays as it is, which is as safe, but keeps its memory.
  if (installRedirection() && noteRetired(block, to<const Kind*>(kind)))
    VirtualFree(to<void*>(block), kPointerBlockBytes, MEM_DECOMMIT);
  return 0;
}

}  // namespace sunda::rt

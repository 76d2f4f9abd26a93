// C function pointers that call Java. Each is a closure of libffi, which can take any signature.
//
// Say that a lambda is passed as `int (*)(const void*, const void*)`. It gets the address of one closure in a block of
// them. A call of that address reaches `answer`, which makes a word of each argument and calls Java as any callback
// does, with the address in place of a method's index.
//
// An address is not used again soon, so that a stale call cannot reach another lambda. Once every lambda of a block has
// gone, the block is retired: its addresses become one more mapping of a block whose closures lead to no lambda. They
// then cost no memory.

#include <alloca.h>
#include <ffi.h>
#include <sys/mman.h>

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>

#include "exports.hpp"

namespace sunda::rt {
namespace {

/// What the pointers of one Java class share. It is never freed.
struct Kind {
  PointerKind shared;
  ffi_cif signature;
  void* retired;  ///< The block that retired ones show. Null until one is.
  Kind* previous;
};

/// A leak checker does not look into the blocks, so this list shows it that the kinds are in use.
[[gnu::used]] Kind* newestKind;

static_assert(sizeof(ffi_closure) <= kPointerBytes);

/// Reads the letters of a signature into libffi's types. No list or struct has more parts than there are letters.
class SignatureReader {
 public:
  explicit SignatureReader(const char* letters) : next_(letters) {}

  /// Reads up to a closing parenthesis, a colon or the end. Returns a list that ends with null, or null with no memory.
  ffi_type** list() {
    auto** types = static_cast<ffi_type**>(std::calloc(std::strlen(next_) + 1, sizeof(ffi_type*)));
    for (ffi_type** each = types; types != nullptr && std::strchr("):", *next_) == nullptr; ++each) {
      *each = type();
      if (*each == nullptr) return nullptr;
    }
    if (*next_ != '\0') ++next_;
    return types;
  }

 private:
  ffi_type* type() {
    switch (*next_++) {
      case '(': return structure();
      case 'V': return &ffi_type_void;
      case 'Z': return &ffi_type_uint8;
      case 'B': return &ffi_type_sint8;
      case 'C': return &ffi_type_uint16;
      case 'S': return &ffi_type_sint16;
      case 'I': return &ffi_type_sint32;
      case 'F': return &ffi_type_float;
      case 'D': return &ffi_type_double;
      default: return &ffi_type_sint64;
    }
  }

  ffi_type* structure() {
    ffi_type** members = list();
    auto* made = members == nullptr ? nullptr : static_cast<ffi_type*>(std::malloc(sizeof(ffi_type)));
    if (made != nullptr) *made = {.size = 0, .alignment = 0, .type = FFI_TYPE_STRUCT, .elements = members};
    return made;
  }

  const char* next_;
};

word wordOf(const ffi_type& type, const void* value) noexcept {
  switch (type.type) {
    case FFI_TYPE_STRUCT: return from(value);
    case FFI_TYPE_UINT8: return *static_cast<const std::uint8_t*>(value);
    case FFI_TYPE_SINT8: return *static_cast<const std::int8_t*>(value);
    case FFI_TYPE_UINT16: return *static_cast<const std::uint16_t*>(value);
    case FFI_TYPE_SINT16: return *static_cast<const std::int16_t*>(value);
    case FFI_TYPE_SINT32:
    case FFI_TYPE_FLOAT: return *static_cast<const std::int32_t*>(value);
    default: return *static_cast<const word*>(value);
  }
}

const Kind& kindOf(const ffi_cif* signature) noexcept {
  return ref<Kind>(from(signature) - from(offsetof(Kind, signature)));
}

void answer(ffi_cif* signature, void* result, void** values, void* pointer) noexcept {
  auto* words = static_cast<word*>(alloca(signature->nargs * sizeof(word)));
  for (unsigned i = 0; i < signature->nargs; ++i) words[i] = wordOf(*signature->arg_types[i], values[i]);
  Frame frame;
  frame.arguments = words;
  frame.result = result;
  frame.canUnwind = 0;
  const ffi_type& type = *signature->rtype;
  if (type.type == FFI_TYPE_STRUCT) std::memset(result, 0, type.size);
  const word value = upcall(kindOf(signature).shared.id, from(pointer), &frame);
  // libffi has room for a whole word, and reads a narrower result from its low bytes.
  if (type.type != FFI_TYPE_STRUCT && type.type != FFI_TYPE_VOID) std::memcpy(result, &value, sizeof value);
}

/// Returns null if the system refuses.
void* newBlock(Kind& kind, void* place, bool isRetired) noexcept {
  const int flags = MAP_ANONYMOUS | (isRetired ? MAP_SHARED : MAP_PRIVATE) | (place != nullptr ? MAP_FIXED : 0);
  void* block = mmap(place, kPointerBlockBytes, PROT_READ | PROT_WRITE, flags, -1, 0);
  if (block == MAP_FAILED) return nullptr;
  bool isReady = true;
  for (word at = from(block); isReady && at < from(block) + kPointerBlockBytes; at += kPointerBytes) {
    auto* closure = to<ffi_closure*>(at);
    isReady = ffi_prep_closure_loc(closure, &kind.signature, answer, isRetired ? nullptr : closure, closure) == FFI_OK;
  }
  if (isReady && mprotect(block, kPointerBlockBytes, PROT_READ | PROT_EXEC) == 0) return block;
  munmap(block, kPointerBlockBytes);
  return nullptr;
}

}  // namespace

word newPointerKind(word letters, word id) noexcept {
  SignatureReader reader(to<const char*>(letters));
  ffi_type** result = reader.list();
  ffi_type** parameters = result == nullptr ? nullptr : reader.list();
  auto* kind = parameters == nullptr ? nullptr : static_cast<Kind*>(std::calloc(1, sizeof(Kind)));
  if (kind == nullptr) return 0;
  unsigned count = 0;
  while (parameters[count] != nullptr) ++count;
  ffi_type* resultType = result[0];
  std::free(static_cast<void*>(result));
  if (ffi_prep_cif(&kind->signature, FFI_DEFAULT_ABI, count, resultType, parameters) != FFI_OK) return 0;
  kind->previous = __atomic_exchange_n(&newestKind, kind, __ATOMIC_RELAXED);
  kind->shared.id = id;
  kind->shared.resultBytes = from(resultType->size);
  return from(kind);
}

word newPointers(word kind, word place) noexcept { return from(newBlock(ref<Kind>(kind), to<void*>(place), false)); }

word retirePointers(word kindWord, word block) noexcept {
  Kind& kind = ref<Kind>(kindWord);
  if (kind.retired == nullptr) kind.retired = newBlock(kind, nullptr, true);
  // A system that refuses either step leaves the block as it is, which is as safe, but keeps its memory.
  if (kind.retired != nullptr) mremap(kind.retired, 0, kPointerBlockBytes, MREMAP_MAYMOVE | MREMAP_FIXED, block);
  return 0;
}

}  // namespace sunda::rt

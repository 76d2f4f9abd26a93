#include "linux/imports.hpp"

#include <sys/mman.h>

#include <span>

#include "system.hpp"

namespace sunda::rt {
namespace {

using Segment = ElfW(Phdr);
using Relocation = ElfW(Rela);

class Image {
 public:
  explicit Image(const dl_phdr_info& library)
      : base_(from(library.dlpi_addr)), segments_(library.dlpi_phdr, library.dlpi_phnum) {}

  /// The table of relocations that two entries of the dynamic section give.
  [[nodiscard]] std::span<const Relocation> relocations(word addressTag, word sizeTag) const {
    word address = valueOf(addressTag);
    // The loader adds the base itself, unless the section is read-only.
    if (address != 0 && address < base_) address += base_;
    return {to<const Relocation*>(address), address == 0 ? 0 : valueOf(sizeTag) / sizeof(Relocation)};
  }

  [[nodiscard]] word placeOf(const Relocation& relocation) const { return base_ + from(relocation.r_offset); }

  void write(word place, word value) const {
    const word page = pageBytes();
    void* start = to<void*>(place & -page);
    // The loader protects only the whole pages of this segment.
    const Segment* fixed = find(PT_GNU_RELRO);
    const word first = fixed == nullptr ? 0 : base_ + from(fixed->p_vaddr);
    const bool isProtected =
        fixed != nullptr && place >= (first & -page) && place < ((first + from(fixed->p_memsz)) & -page);
    if (isProtected && mprotect(start, page, PROT_READ | PROT_WRITE) != 0) return;
    __atomic_store_n(to<word*>(place), value, __ATOMIC_RELAXED);
    if (isProtected) mprotect(start, page, PROT_READ);
  }

  /// Relocations in its code are then not ours to write.
  [[nodiscard]] bool hasTextRelocations() const {
    return (valueOf(DT_FLAGS) & DF_TEXTREL) != 0 || entry(DT_TEXTREL) != nullptr;
  }

 private:
  [[nodiscard]] const Segment* find(unsigned type) const {
    for (const Segment& segment : segments_) {
      if (segment.p_type == type) return &segment;
    }
    return nullptr;
  }

  [[nodiscard]] const ElfW(Dyn) * entry(word tag) const {
    const Segment* dynamic = find(PT_DYNAMIC);
    if (dynamic == nullptr) return nullptr;
    for (const auto* each = to<const ElfW(Dyn)*>(base_ + from(dynamic->p_vaddr)); each->d_tag != DT_NULL; ++each) {
      if (each->d_tag == tag) return each;
    }
    return nullptr;
  }

  [[nodiscard]] word valueOf(word tag) const {
    const auto* found = entry(tag);
    return found == nullptr ? 0 : from(found->d_un.d_val);
  }

  word base_;
  std::span<const Segment> segments_;
};

}  // namespace

void redirectImports(const dl_phdr_info& library, std::initializer_list<Redirection> redirections) noexcept {
  const Image image(library);
  if (image.hasTextRelocations()) return;
  for (const auto table : {image.relocations(DT_JMPREL, DT_PLTRELSZ), image.relocations(DT_RELA, DT_RELASZ)}) {
    for (const Relocation& relocation : table) {
      const word place = image.placeOf(relocation);
      if (ELF64_R_SYM(relocation.r_info) == 0 || place % alignof(word) != 0) continue;
      for (const auto& [function, replacement] : redirections) {
        if (wordAt(place, 0) == function) image.write(place, replacement);
      }
    }
  }
}

}  // namespace sunda::rt

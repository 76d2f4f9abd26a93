#include "driver/link/elf.hpp"

#include <llvm/Object/Archive.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <stdexcept>

namespace sunda::driver::elf {
namespace {

namespace ELF = llvm::ELF;
using File = llvm::object::ELF64LEFile;
using Section = File::Elf_Shdr;
using Symbol = File::Elf_Sym;

template <class T>
T require(llvm::Expected<T> value) {
  if (!value) throw std::runtime_error("a binary file is damaged: " + llvm::toString(value.takeError()));
  return std::move(*value);
}

std::unique_ptr<llvm::MemoryBuffer> mapFile(const std::filesystem::path& file) {
  auto buffer = llvm::MemoryBuffer::getFile(file.string(), /*IsText=*/false, /*RequiresNullTerminator=*/false);
  return buffer ? std::move(*buffer) : llvm::MemoryBuffer::getMemBuffer("");
}

std::optional<File> open(llvm::StringRef bytes, unsigned type) {
  if (!bytes.starts_with(ELF::ElfMagic)) return std::nullopt;
  std::optional<File> file = llvm::expectedToOptional(File::create(bytes));
  if (!file || file->getHeader().getFileClass() != ELF::ELFCLASS64 || file->getHeader().e_type != type) return {};
  return file;
}

const Section* findSection(const File& file, unsigned type) {
  for (const Section& section : require(file.sections())) {
    if (section.sh_type == type) return &section;
  }
  return nullptr;
}

/// Empty if the file has no section of this type.
template <class Entry>
llvm::ArrayRef<Entry> entriesOf(const File& file, unsigned type) {
  const Section* section = findSection(file, type);
  return section == nullptr ? llvm::ArrayRef<Entry>() : require(file.getSectionContentsAsArray<Entry>(*section));
}

llvm::StringRef stringsFor(const File& file, unsigned type) {
  const Section* section = findSection(file, type);
  return section == nullptr ? "" : require(file.getLinkAsStrtab(*section));
}

/// The piece that each section belongs to: its group, or itself.
std::vector<std::uint32_t> piecesOfSections(const File& file, llvm::ArrayRef<Section> sections) {
  std::vector<std::uint32_t> pieces(sections.size());
  std::iota(pieces.begin(), pieces.end(), 0);
  for (std::uint32_t index = 0; index < sections.size(); ++index) {
    if (sections[index].sh_type != ELF::SHT_GROUP) continue;
    const auto flagsAndMembers = require(file.getSectionContentsAsArray<File::Elf_Word>(sections[index]));
    for (const std::uint32_t member : flagsAndMembers.drop_front()) pieces.at(member) = index;
  }
  return pieces;
}

void removeDuplicates(std::vector<std::uint32_t>& indices) {
  std::ranges::sort(indices);
  indices.erase(std::unique(indices.begin(), indices.end()), indices.end());
}

bool isRunPath(const File::Elf_Dyn& entry) {
  return entry.getTag() == ELF::DT_RUNPATH || entry.getTag() == ELF::DT_RPATH;
}

/// A shared library's entries for the loader, and the strings that they refer to. Both lie in its bytes.
struct DynamicSection {
  explicit DynamicSection(std::string& library) : file(open(library, ELF::ET_DYN).value()) {
    const auto found = entriesOf<File::Elf_Dyn>(file, ELF::SHT_DYNAMIC);
    entries = {const_cast<File::Elf_Dyn*>(found.data()), found.size()};
  }

  llvm::StringRef text(std::size_t offset) const {
    return stringsFor(file, ELF::SHT_DYNAMIC).substr(offset).split('\0').first;
  }

  File file;
  llvm::MutableArrayRef<File::Elf_Dyn> entries;
};

unsigned machineOf(target::Architecture architecture) {
  switch (architecture) {
    case target::Architecture::X64: return ELF::EM_X86_64;
    case target::Architecture::Arm64: return ELF::EM_AARCH64;
  }
  return ELF::EM_NONE;
}

}  // namespace

bool isForAnotherMachine(const std::filesystem::path& path, const target::Target& target) {
  const auto buffer = mapFile(path);
  if (!buffer->getBuffer().starts_with(ELF::ElfMagic)) return false;
  // These two fields are in the same place for every word size.
  const std::optional<File> file = llvm::expectedToOptional(File::create(buffer->getBuffer()));
  return file && (file->getHeader().getFileClass() != ELF::ELFCLASS64 ||
                  file->getHeader().e_machine != machineOf(target.architecture));
}

std::optional<SharedLibrary> readSharedLibrary(const std::filesystem::path& path) {
  const auto buffer = mapFile(path);
  const std::optional<File> file = open(buffer->getBuffer(), ELF::ET_DYN);
  if (!file) return std::nullopt;

  SharedLibrary library;
  const llvm::StringRef strings = stringsFor(*file, ELF::SHT_DYNSYM);
  const auto symbols = entriesOf<Symbol>(*file, ELF::SHT_DYNSYM);
  const auto versions = entriesOf<File::Elf_Versym>(*file, ELF::SHT_GNU_versym);
  for (std::size_t i = 0; i < symbols.size(); ++i) {
    // A hidden version serves old programs only.
    const bool isRetired = i < versions.size() && (versions[i].vs_index & ELF::VERSYM_HIDDEN) != 0;
    if (symbols[i].isDefined() && symbols[i].isExternal() && !isRetired) {
      library.exports.emplace_back(require(symbols[i].getName(strings)));
    }
  }
  for (const File::Elf_Dyn& entry : entriesOf<File::Elf_Dyn>(*file, ELF::SHT_DYNAMIC)) {
    const auto text = [&] { return strings.substr(entry.getVal()).split('\0').first.str(); };
    if (entry.getTag() == ELF::DT_NEEDED) library.needed.push_back(text());
    if (entry.getTag() == ELF::DT_SONAME) library.soname = text();
    if (isRunPath(entry)) library.runPath = text();
  }
  library.needsExecutableStack = llvm::any_of(require(file->program_headers()), [](const File::Elf_Phdr& segment) {
    return segment.p_type == ELF::PT_GNU_STACK && (segment.p_flags & ELF::PF_X) != 0;
  });
  return library;
}

std::optional<std::vector<ArchiveMember>> readArchive(const std::filesystem::path& path) {
  const std::shared_ptr<llvm::MemoryBuffer> buffer = mapFile(path);
  auto opened = llvm::expectedToOptional(llvm::object::Archive::create(*buffer));
  if (!opened) return std::nullopt;
  const std::shared_ptr<llvm::object::Archive> archive = std::move(*opened);

  std::vector<ArchiveMember> members;
  llvm::Error error = llvm::Error::success();
  for (const llvm::object::Archive::Child& child : archive->children(error)) {
    // Members are not aligned in the archive, so each is read from a copy.
    const auto read = [buffer, archive, child] {
      return readObject(require(child.getBuffer()).str()).value_or(Object());
    };
    ArchiveMember& member = members.emplace_back(ArchiveMember{.read = read});
    const std::string bytes = require(child.getBuffer()).str();
    const std::optional<File> file = open(bytes, ELF::ET_REL);
    if (!file) continue;
    const llvm::StringRef strings = stringsFor(*file, ELF::SHT_SYMTAB);
    for (const Symbol& symbol : entriesOf<Symbol>(*file, ELF::SHT_SYMTAB)) {
      if (symbol.isDefined() && symbol.isExternal()) member.definitions.emplace_back(require(symbol.getName(strings)));
    }
  }
  llvm::consumeError(std::move(error));
  return members;
}

std::optional<Object> readObject(std::string_view bytes) {
  const std::optional<File> file = open(bytes, ELF::ET_REL);
  if (!file) return std::nullopt;
  const llvm::ArrayRef<Section> sections = require(file->sections());
  const std::vector<std::uint32_t> pieceOfSection = piecesOfSections(*file, sections);
  const llvm::StringRef strings = stringsFor(*file, ELF::SHT_SYMTAB);
  const auto symbols = entriesOf<Symbol>(*file, ELF::SHT_SYMTAB);
  const auto largeIndices = entriesOf<File::Elf_Word>(*file, ELF::SHT_SYMTAB_SHNDX);
  // Absolute and common symbols fall in piece 0, which refers to nothing.
  const auto pieceOf = [&](const Symbol& symbol) {
    return pieceOfSection.at(require(file->getSectionIndex(symbol, symbols, largeIndices)));
  };

  Object object{.pieces = std::vector<Object::Piece>(sections.size())};
  const std::size_t localCount = std::ranges::find_if(symbols, &Symbol::isExternal) - symbols.begin();
  for (const Symbol& symbol : symbols.drop_front(localCount)) {
    object.symbols.push_back({.name = require(symbol.getName(strings)).str(),
                              .piece = symbol.isDefined() ? std::optional(pieceOf(symbol)) : std::nullopt,
                              .isWeak = symbol.getBinding() != ELF::STB_GLOBAL});
  }
  for (const Section& section : sections) {
    if (section.sh_type != ELF::SHT_RELA) continue;
    Object::Piece& piece = object.pieces[pieceOfSection.at(section.sh_info)];
    for (const File::Elf_Rela& relocation : require(file->relas(section))) {
      const std::uint32_t target = relocation.getSymbol(/*isMips64EL=*/false);
      if (target < localCount) {
        piece.pieces.push_back(pieceOf(symbols[target]));
      } else if (target < symbols.size()) {
        piece.symbols.push_back(target - localCount);
      }
    }
    removeDuplicates(piece.pieces);
    removeDuplicates(piece.symbols);
  }
  return object;
}

void importSharedData(std::string& object, const std::function<bool(std::string_view)>& isShared) {
  const std::optional<File> file = open(object, ELF::ET_REL);
  if (!file) return;
  const llvm::StringRef strings = stringsFor(*file, ELF::SHT_SYMTAB);
  for (const Symbol& symbol : entriesOf<Symbol>(*file, ELF::SHT_SYMTAB)) {
    const bool isData = symbol.getType() == ELF::STT_OBJECT || symbol.getType() == ELF::STT_TLS;
    if (isData && symbol.isDefined() && symbol.getBinding() == ELF::STB_WEAK &&
        symbol.getVisibility() == ELF::STV_DEFAULT && isShared(require(symbol.getName(strings)))) {
      auto& imported = const_cast<Symbol&>(symbol);  // It lies in `object`.
      imported.setBinding(ELF::STB_GLOBAL);
      imported.st_shndx = ELF::SHN_UNDEF;
      imported.st_value = 0;
      imported.st_size = 0;
    }
  }
}

void removeRunPath(std::string& library) {
  const DynamicSection dynamic(library);
  std::ranges::fill(std::ranges::remove_if(dynamic.entries, isRunPath), File::Elf_Dyn{});
}

void keepFirstOfRunPath(std::string& library) {
  const DynamicSection dynamic(library);
  for (const File::Elf_Dyn& entry : llvm::make_filter_range(dynamic.entries, isRunPath)) {
    const llvm::StringRef others = dynamic.text(entry.getVal()).drop_until([](char c) { return c == ':'; });
    std::fill_n(const_cast<char*>(others.data()), others.size(), '\0');
  }
}

void needByFileName(std::string& library) {
  const DynamicSection dynamic(library);
  // With no slash, this adds nothing.
  const auto skipFolder = [&](auto& offset) { offset += dynamic.text(offset).rfind('/') + 1; };
  for (File::Elf_Dyn& entry : dynamic.entries) {
    if (entry.getTag() == ELF::DT_NEEDED) skipFolder(entry.d_un.d_val);
  }
  // The versions that it needs are listed under the same names.
  const Section* versions = findSection(dynamic.file, ELF::SHT_GNU_verneed);
  if (versions == nullptr) return;
  auto rest = require(dynamic.file.getSectionContents(*versions));
  while (rest.size() >= sizeof(File::Elf_Verneed)) {
    auto& need = const_cast<File::Elf_Verneed&>(*reinterpret_cast<const File::Elf_Verneed*>(rest.data()));
    skipFolder(need.vn_file);
    if (need.vn_next == 0 || need.vn_next > rest.size()) break;
    rest = rest.drop_front(need.vn_next);
  }
}

}  // namespace sunda::driver::elf

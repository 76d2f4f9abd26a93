#include "driver/platform/linux/elf.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/InterfaceStub/ELFObjHandler.h>
#include <llvm/InterfaceStub/IFSStub.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <set>
#include <stdexcept>

#include "driver/platform/linux/search_paths.hpp"

namespace sunda::driver::elf {
namespace {

namespace ELF = llvm::ELF;
using File = llvm::object::ELF64LEFile;
using Section = File::Elf_Shdr;
using Symbol = File::Elf_Sym;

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

bool isRunPath(const File::Elf_Dyn& entry) {
  return entry.getTag() == ELF::DT_RUNPATH || entry.getTag() == ELF::DT_RPATH;
}

bool isSharableData(const Symbol& symbol) {
  return (symbol.getType() == ELF::STT_OBJECT || symbol.getType() == ELF::STT_TLS) && symbol.isDefined() &&
         symbol.getBinding() != ELF::STB_GLOBAL && symbol.getVisibility() == ELF::STV_DEFAULT;
}

Object::Symbol::Kind kindOf(const File& file, const Section& section) {
  using enum Object::Symbol::Kind;
  if ((section.sh_flags & ELF::SHF_EXECINSTR) != 0) return Function;
  if ((section.sh_flags & ELF::SHF_TLS) != 0) return ThreadLocal;
  if ((section.sh_flags & ELF::SHF_WRITE) == 0 ||
      (section.sh_type != ELF::SHT_PROGBITS && section.sh_type != ELF::SHT_NOBITS))
    return Constant;
  // The loader alone writes to these.
  const llvm::StringRef name = require(file.getSectionName(section));
  return name.starts_with(".data.rel.ro") || name.contains("DW.ref.") ? Constant : Variable;
}

/// The indices of the symbols that the library calls through its table of jumps.
std::set<std::uint32_t> calledSymbols(const File& file) {
  const auto entries = entriesOf<File::Elf_Dyn>(file, ELF::SHT_DYNAMIC);
  const auto* jumps = std::ranges::find(entries, ELF::DT_JMPREL, &File::Elf_Dyn::getTag);
  std::set<std::uint32_t> called;
  for (const Section& section : require(file.sections())) {
    if (jumps == entries.end() || section.sh_type != ELF::SHT_RELA || section.sh_addr != jumps->getPtr()) continue;
    for (const File::Elf_Rela& jump : require(file.relas(section))) called.insert(jump.getSymbol(/*isMips64EL=*/false));
  }
  return called;
}

void readSymbols(const File& file, SharedLibrary& library) {
  const llvm::StringRef strings = stringsFor(file, ELF::SHT_DYNSYM);
  const auto symbols = entriesOf<Symbol>(file, ELF::SHT_DYNSYM);
  const auto versions = entriesOf<File::Elf_Versym>(file, ELF::SHT_GNU_versym);
  const std::set<std::uint32_t> called = calledSymbols(file);
  for (std::uint32_t i = 0; i < symbols.size(); ++i) {
    const Symbol& symbol = symbols[i];
    if (!symbol.isExternal()) continue;
    const std::string name = require(symbol.getName(strings)).str();
    const unsigned version = i < versions.size() ? static_cast<unsigned>(versions[i].vs_index) : 0;
    if (!symbol.isDefined()) {
      library.imports.push_back({.name = name,
                                 .isVersioned = version > ELF::VER_NDX_GLOBAL,
                                 .isRequiredFunction = symbol.getBinding() == ELF::STB_GLOBAL && called.contains(i)});
    } else if ((version & ELF::VERSYM_HIDDEN) == 0) {  // A hidden version serves old programs only.
      library.exports.push_back({.name = name,
                                 .isFunction = symbol.getType() == ELF::STT_FUNC,
                                 .isUnique = symbol.getBinding() == ELF::STB_GNU_UNIQUE});
    }
  }
}

/// Each compiler that had a part in the file leaves its name.
bool namesClang(const File& file) {
  return llvm::any_of(require(file.sections()), [&](const Section& section) {
    return require(file.getSectionName(section)) == ".comment" &&
           llvm::toStringRef(require(file.getSectionContents(section))).contains("clang version");
  });
}

/// Visits the symbols of a relocatable object that other files can see.
void forEachExternal(llvm::StringRef object, llvm::function_ref<void(const Symbol&, llvm::StringRef)> visit) {
  // The members of an archive are not aligned.
  const bool isAligned = llvm::isAddrAligned(llvm::Align::Of<std::uint64_t>(), object.data());
  const std::string copy = isAligned ? "" : object.str();
  const std::optional<File> file = open(isAligned ? object : llvm::StringRef(copy), ELF::ET_REL);
  if (!file) return;
  const llvm::StringRef strings = stringsFor(*file, ELF::SHT_SYMTAB);
  for (const Symbol& symbol : entriesOf<Symbol>(*file, ELF::SHT_SYMTAB)) {
    if (symbol.isExternal()) visit(symbol, require(symbol.getName(strings)));
  }
}

unsigned machineOf(target::Architecture architecture) {
  switch (architecture) {
    case target::Architecture::X64: return ELF::EM_X86_64;
    case target::Architecture::Arm64: return ELF::EM_AARCH64;
  }
  return ELF::EM_NONE;
}

}  // namespace

bool isForAnotherMachine(llvm::StringRef bytes, const target::Target& target) {
  if (!bytes.starts_with(ELF::ElfMagic)) return false;
  // These two fields are in the same place for every word size. The copy is aligned.
  const std::string header = bytes.take_front(sizeof(File::Elf_Ehdr)).str();
  const std::optional<File> file = llvm::expectedToOptional(File::create(header));
  return file && (file->getHeader().getFileClass() != ELF::ELFCLASS64 ||
                  file->getHeader().e_machine != machineOf(target.architecture));
}

std::optional<SharedLibrary> readSharedLibrary(const std::filesystem::path& path) {
  const auto buffer = mapFile(path);
  const std::optional<File> file = open(buffer->getBuffer(), ELF::ET_DYN);
  if (!file) return std::nullopt;

  SharedLibrary library{.isFromClang = namesClang(*file)};
  readSymbols(*file, library);
  const llvm::StringRef strings = stringsFor(*file, ELF::SHT_DYNAMIC);
  for (const File::Elf_Dyn& entry : entriesOf<File::Elf_Dyn>(*file, ELF::SHT_DYNAMIC)) {
    const auto text = [&] { return strings.substr(entry.getVal()).split('\0').first.str(); };
    if (entry.getTag() == ELF::DT_NEEDED) library.needed.push_back(text());
    if (entry.getTag() == ELF::DT_SONAME) library.soname = text();
    if (isRunPath(entry)) library.runPath = expandRunPath(text(), path.parent_path());
    library.bindsToItself |= entry.getTag() == ELF::DT_SYMBOLIC ||
                             (entry.getTag() == ELF::DT_FLAGS && (entry.getVal() & ELF::DF_SYMBOLIC) != 0);
  }
  const auto segments = require(file->program_headers());
  const auto* stack =
      llvm::find_if(segments, [](const File::Elf_Phdr& each) { return each.p_type == ELF::PT_GNU_STACK; });
  // On x86, a library that does not say is taken to need one.
  library.needsExecutableStack =
      stack == segments.end() ? file->getHeader().e_machine == ELF::EM_X86_64 : (stack->p_flags & ELF::PF_X) != 0;
  return library;
}

ArchiveMember readMember(llvm::StringRef bytes) {
  ArchiveMember member;
  forEachExternal(bytes, [&](const Symbol& symbol, llvm::StringRef name) {
    if (symbol.isDefined()) {
      member.definitions.emplace_back(name);
    } else {
      member.neededAbis.add(name);
    }
  });
  return member;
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
  std::vector<Object::Symbol::Kind> kinds;
  for (const Section& section : sections) {
    object.hasVariables |=
        kinds.emplace_back(kindOf(*file, section)) >= Object::Symbol::Kind::Variable && section.sh_size > 0;
  }
  const std::size_t localCount = std::ranges::find_if(symbols, &Symbol::isExternal) - symbols.begin();
  for (const Symbol& symbol : symbols.drop_front(localCount)) {
    object.symbols.push_back({.name = require(symbol.getName(strings)).str(),
                              .piece = symbol.isDefined() ? std::optional(pieceOf(symbol)) : std::nullopt,
                              .isWeak = symbol.getBinding() != ELF::STB_GLOBAL,
                              .isSharableData = isSharableData(symbol),
                              .kind = symbol.isCommon()
                                          ? Object::Symbol::Kind::Variable
                                          : kinds.at(require(file->getSectionIndex(symbol, symbols, largeIndices)))});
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
    piece.removeDuplicates();
  }
  return object;
}

void shareData(std::string& object, const Sharings& sharings) {
  forEachExternal(object, [&](const Symbol& found, llvm::StringRef name) {
    const auto chosen = sharings.find(name);
    const Sharing sharing = chosen == sharings.end() ? Sharing::Own : chosen->second;
    auto& symbol = const_cast<Symbol&>(found);  // It lies in `object`, as a string's memory is aligned.
    if (sharing == Sharing::Exported && symbol.getVisibility() == ELF::STV_HIDDEN)
      symbol.setVisibility(ELF::STV_PROTECTED);
    if (!isSharableData(found)) return;
    if (sharing == Sharing::Unique) symbol.setBinding(ELF::STB_GNU_UNIQUE);
    if (sharing != Sharing::Imported) return;
    symbol.setBinding(ELF::STB_GLOBAL);
    symbol.st_shndx = ELF::SHN_UNDEF;
    symbol.st_value = 0;
    symbol.st_size = 0;
  });
}

void writeStub(const std::filesystem::path& file, const std::string& soname, const config::manifest::Native& symbols,
               const target::Target& target) {
  using Type = llvm::ifs::IFSSymbolType;
  llvm::ifs::IFSStub stub;
  stub.SoName = soname;
  stub.Target.Arch = machineOf(target.architecture);
  stub.Target.Endianness = llvm::ifs::IFSEndiannessType::Little;
  stub.Target.BitWidth = llvm::ifs::IFSBitWidthType::IFS64;
  const auto add = [&](const std::vector<std::string>& names, Type type) {
    for (const std::string& name : names) stub.Symbols.emplace_back(name).Type = type;
  };
  add(symbols.functions, Type::Func);
  add(symbols.constants, Type::Object);
  add(symbols.variables, Type::Object);
  add(symbols.threadLocals, Type::TLS);
  if (llvm::Error error = llvm::ifs::writeBinaryStub(file.string(), stub))
    throw std::runtime_error(llvm::toString(std::move(error)));
}

void pointToVersions(const std::filesystem::path& library) {
  const auto buffer = llvm::WriteThroughMemoryBuffer::getFile(library.string());
  if (!buffer) throw std::runtime_error(library.string() + ": " + buffer.getError().message());
  const File file = open({(*buffer)->getBufferStart(), (*buffer)->getBufferSize()}, ELF::ET_DYN).value();
  const Section* versions = findSection(file, ELF::SHT_GNU_verdef);
  for (const File::Elf_Dyn& entry : entriesOf<File::Elf_Dyn>(file, ELF::SHT_DYNAMIC)) {
    if (versions == nullptr || entry.getTag() != ELF::DT_VERDEF) continue;
    const_cast<File::Elf_Dyn&>(entry).d_un.d_ptr = versions->sh_addr;  // It lies in the file's own memory.
  }
}

void keepFirstOfRunPath(std::string& library) {
  const File file = open(library, ELF::ET_DYN).value();
  for (const File::Elf_Dyn& entry : entriesOf<File::Elf_Dyn>(file, ELF::SHT_DYNAMIC)) {
    if (!isRunPath(entry)) continue;
    const llvm::StringRef folders = stringsFor(file, ELF::SHT_DYNAMIC).substr(entry.getVal()).split('\0').first;
    const llvm::StringRef others = folders.drop_until([](char c) { return c == ':'; });
    std::fill_n(const_cast<char*>(others.data()), others.size(), '\0');  // They lie in `library`.
  }
}

}  // namespace sunda::driver::elf

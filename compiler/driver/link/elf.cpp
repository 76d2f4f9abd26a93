#include "driver/link/elf.hpp"

#include <llvm/ADT/StringExtras.h>
#include <llvm/ObjCopy/ConfigManager.h>
#include <llvm/ObjCopy/ObjCopy.h>
#include <llvm/Object/Archive.h>
#include <llvm/Object/ELF.h>
#include <llvm/Support/MemoryBuffer.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <set>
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

bool isSharableData(const Symbol& symbol) {
  return (symbol.getType() == ELF::STT_OBJECT || symbol.getType() == ELF::STT_TLS) && symbol.isDefined() &&
         symbol.getBinding() == ELF::STB_WEAK && symbol.getVisibility() == ELF::STV_DEFAULT;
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

  SharedLibrary library{.isFromClang = namesClang(*file)};
  readSymbols(*file, library);
  const llvm::StringRef strings = stringsFor(*file, ELF::SHT_DYNAMIC);
  for (const File::Elf_Dyn& entry : entriesOf<File::Elf_Dyn>(*file, ELF::SHT_DYNAMIC)) {
    const auto text = [&] { return strings.substr(entry.getVal()).split('\0').first.str(); };
    if (entry.getTag() == ELF::DT_NEEDED) library.needed.push_back(text());
    if (entry.getTag() == ELF::DT_SONAME) library.soname = text();
    if (isRunPath(entry)) library.runPath = text();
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

Contents::Contents(const std::filesystem::path& file) {
  const std::shared_ptr<llvm::MemoryBuffer> buffer = mapFile(file);
  storage_.push_back(buffer);
  auto opened = llvm::expectedToOptional(llvm::object::Archive::create(*buffer));
  isArchive_ = opened.has_value();
  if (!opened) {
    objects_.push_back(buffer->getBuffer());
    return;
  }
  // It owns the members of a thin archive.
  const std::shared_ptr<llvm::object::Archive> archive = std::move(*opened);
  storage_.push_back(archive);
  llvm::Error error = llvm::Error::success();
  for (const llvm::object::Archive::Child& child : archive->children(error))
    objects_.push_back(require(child.getBuffer()));
  llvm::consumeError(std::move(error));
}

std::optional<std::vector<ArchiveMember>> readArchive(const std::filesystem::path& path) {
  const auto contents = std::make_shared<Contents>(path);
  if (!contents->isArchive()) return std::nullopt;

  std::vector<ArchiveMember> members;
  for (const llvm::StringRef object : contents->objects()) {
    const auto read = [contents, object] { return readObject(object.str()).value_or(Object()); };
    ArchiveMember& member = members.emplace_back(ArchiveMember{.read = read});
    forEachExternal(object, [&](const Symbol& symbol, llvm::StringRef name) {
      if (symbol.isDefined()) {
        member.definitions.emplace_back(name);
      } else {
        member.neededAbis.add(name);
      }
    });
  }
  return members;
}

bool defines(llvm::StringRef object, std::string_view wanted) {
  bool isFound = false;
  forEachExternal(
      object, [&](const Symbol& symbol, std::string_view name) { isFound |= symbol.isDefined() && name == wanted; });
  return isFound;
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
                              .isWeak = symbol.getBinding() != ELF::STB_GLOBAL,
                              .isSharableData = isSharableData(symbol)});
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

void shareData(std::string& object, const std::function<Sharing(std::string_view)>& sharingOf) {
  forEachExternal(object, [&](const Symbol& found, llvm::StringRef name) {
    const Sharing sharing = isSharableData(found) ? sharingOf(name) : Sharing::Own;
    auto& symbol = const_cast<Symbol&>(found);  // It lies in `object`, as a string's memory is aligned.
    if (sharing == Sharing::Unique) symbol.setBinding(ELF::STB_GNU_UNIQUE);
    if (sharing != Sharing::Imported) return;
    symbol.setBinding(ELF::STB_GLOBAL);
    symbol.st_shndx = ELF::SHN_UNDEF;
    symbol.st_value = 0;
    symbol.st_size = 0;
  });
}

std::string renameSymbols(const std::string& object, const std::map<std::string, std::string>& names) {
  llvm::objcopy::ConfigManager settings;
  for (const auto& [old, name] : names) settings.Common.SymbolsToRename[old] = name;
  const auto binary = require(llvm::object::createBinary({object, "object"}));
  std::string renamed;
  llvm::raw_string_ostream out(renamed);
  if (llvm::Error error = llvm::objcopy::executeObjcopyOnBinary(settings, *binary, out)) {
    throw std::logic_error("symbols cannot be renamed: " + llvm::toString(std::move(error)));
  }
  return renamed;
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

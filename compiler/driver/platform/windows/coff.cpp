#include "driver/platform/windows/coff.hpp"

#include <llvm/ADT/STLExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/COFF.h>
#include <llvm/Object/COFFImportFile.h>

namespace sunda::driver::coff {
namespace {

namespace COFF = llvm::COFF;
using llvm::file_magic;
using llvm::object::coff_section;
using File = llvm::object::COFFObjectFile;
using Symbol = llvm::object::COFFSymbolRef;

std::unique_ptr<File> open(llvm::StringRef bytes, file_magic kind) {
  if (llvm::identify_magic(bytes) != kind) return nullptr;
  return llvm::expectedToOptional(File::create({bytes, ""})).value_or(nullptr);
}

void check(llvm::Error error) {
  if (error) require(llvm::Expected<int>(std::move(error)));
}

/// Code that knows a symbol to be a DLL's asks for the place of its address. The linker makes either from the other.
std::string plainName(llvm::StringRef symbol) {
  symbol.consume_front(kAddressPrefix);
  return symbol.str();
}

/// A member of an import library in Microsoft's form, which only names one export.
const llvm::object::coff_import_header* importIn(llvm::StringRef bytes) {
  const bool isImport = llvm::identify_magic(bytes) == file_magic::coff_import_library &&
                        bytes.size() > sizeof(llvm::object::coff_import_header);
  return isImport ? reinterpret_cast<const llvm::object::coff_import_header*>(bytes.data()) : nullptr;
}

/// Pieces have the numbers of their sections. Absolute and common symbols fall in piece 0, which refers to nothing.
class ObjectReader {
 public:
  explicit ObjectReader(const File& file) : file_(file) { object_.pieces.resize(file.getNumberOfSections() + 1); }

  Object read() && {
    std::vector<bool> isMergeable(object_.pieces.size());
    for (const llvm::object::SymbolRef each : file_.symbols()) {
      const Symbol symbol = file_.getCOFFSymbol(each);
      if (const auto* section = symbol.getSectionDefinition(); section != nullptr && symbol.getSectionNumber() > 0) {
        isMergeable.at(pieceOf(symbol)) = section->Selection > COFF::IMAGE_COMDAT_SELECT_NODUPLICATES;
        if (section->Selection == COFF::IMAGE_COMDAT_SELECT_ASSOCIATIVE)
          object_.pieces.at(section->getNumber(symbol.isBigObj())).pieces.push_back(pieceOf(symbol));
      } else if (const auto* weak = symbol.getWeakExternal()) {
        // It names what to use if nothing else defines it, which is null for a mere reference.
        const Symbol fallback = require(file_.getSymbol(weak->TagIndex));
        add(symbol, fallback.getSectionNumber() > 0 ? std::optional(pieceOf(fallback)) : std::nullopt, true);
      } else if (symbol.isExternal()) {
        add(symbol, symbol.isUndefined() ? std::nullopt : std::optional(pieceOf(symbol)),
            isMergeable.at(pieceOf(symbol)));
      }
    }
    for (std::uint32_t number = 1; number < object_.pieces.size(); ++number) readSection(number);
    return std::move(object_);
  }

 private:
  static std::uint32_t pieceOf(Symbol symbol) { return std::max(symbol.getSectionNumber(), 0); }

  void add(Symbol symbol, std::optional<std::uint32_t> piece, bool isWeak) {
    indices_[file_.getSymbolIndex(symbol)] = object_.symbols.size();
    const llvm::StringRef name = require(file_.getSymbolName(symbol));
    object_.symbols.push_back({.name = plainName(name),
                               .piece = piece,
                               .isWeak = isWeak,
                               .isAddress = name.starts_with(kAddressPrefix),
                               .kind = kindOf(piece.value_or(0))});
  }

  [[nodiscard]] Object::Symbol::Kind kindOf(std::uint32_t piece) const {
    using enum Object::Symbol::Kind;
    if (piece == 0) return Variable;
    const coff_section* section = require(file_.getSection(static_cast<std::int32_t>(piece)));
    const llvm::StringRef name = require(file_.getSectionName(section));
    if ((section->Characteristics & COFF::IMAGE_SCN_MEM_EXECUTE) != 0) return Function;
    if (name.starts_with(".tls")) return ThreadLocal;
    return name.starts_with(".data") || name.starts_with(".bss") ? Variable : Constant;
  }

  void readSection(std::uint32_t number) {
    const coff_section* section = require(file_.getSection(static_cast<std::int32_t>(number)));
    Object::Piece& piece = object_.pieces[number];
    for (const llvm::object::coff_relocation& relocation : file_.getRelocations(section)) {
      if (const auto index = indices_.find(relocation.SymbolTableIndex); index != indices_.end()) {
        piece.symbols.push_back(index->second);
      } else {
        piece.pieces.push_back(pieceOf(require(file_.getSymbol(relocation.SymbolTableIndex))));
      }
    }
    piece.removeDuplicates();
    object_.hasVariables |= kindOf(number) >= Object::Symbol::Kind::Variable && section->SizeOfRawData > 0;
    const llvm::StringRef name = require(file_.getSectionName(section));
    if ((name.starts_with(".ctors") || name.starts_with(".CRT$")) &&
        (section->Characteristics & COFF::IMAGE_SCN_LNK_COMDAT) == 0) {
      object_.startPieces.push_back(number);
    }
  }

  const File& file_;
  Object object_;
  llvm::DenseMap<std::uint32_t, std::uint32_t> indices_;  ///< In `object_.symbols`, by that in the file.
};

/// For a part of a file that was opened on a string which may be changed.
template <class T>
T& writable(const T* part) {
  return *const_cast<T*>(part);
}

/// Makes room at the end of the last section, since the headers may have none for another. Returns its address.
std::uint32_t appendToImage(std::string& dll, const std::string& bytes) {
  const std::unique_ptr<File> file = open(dll, file_magic::pecoff_executable);
  auto& header = writable(file->getPE32PlusHeader());
  auto& last = writable(require(file->getSection(static_cast<std::int32_t>(file->getNumberOfSections()))));
  const std::uint32_t offset = std::max<std::uint32_t>(last.VirtualSize, last.SizeOfRawData);
  std::string added = std::string(offset - last.SizeOfRawData, '\0') + bytes;
  added.resize(llvm::alignTo(last.SizeOfRawData + added.size(), header.FileAlignment) - last.SizeOfRawData);
  if (last.SizeOfRawData == 0) last.PointerToRawData = llvm::alignTo(dll.size(), header.FileAlignment);
  const std::size_t end = last.PointerToRawData + last.SizeOfRawData;
  const std::uint32_t address = last.VirtualAddress + offset;

  for (const llvm::object::SectionRef each : file->sections()) {
    auto& section = writable(file->getCOFFSection(each));
    if (&section != &last && section.PointerToRawData >= end) section.PointerToRawData += added.size();
  }
  auto& symbols = writable(file->getCOFFHeader()).PointerToSymbolTable;
  if (symbols >= end) symbols += added.size();
  for (const unsigned outdated : {COFF::CERTIFICATE_TABLE, COFF::BOUND_IMPORT}) {
    if (const auto* directory = file->getDataDirectory(outdated)) writable(directory) = {};
  }
  last.VirtualSize = offset + bytes.size();
  last.SizeOfRawData += added.size();
  last.Characteristics = (last.Characteristics | COFF::IMAGE_SCN_MEM_READ) & ~COFF::IMAGE_SCN_MEM_DISCARDABLE;
  header.SizeOfImage = llvm::alignTo(last.VirtualAddress + last.VirtualSize, header.SectionAlignment);
  header.CheckSum = 0;
  dll.resize(std::max(dll.size(), end));
  dll.insert(end, added);
  return address;
}

/// `impl.dll` for an export that stands for `impl.seven`. Empty for an ordinary one.
std::string forwardedTo(const llvm::object::ExportDirectoryEntryRef& symbol) {
  bool isForwarded = false;
  check(symbol.isForwarder(isForwarded));
  if (!isForwarded) return "";
  llvm::StringRef text;
  check(symbol.getForwardTo(text));
  const std::string dll = text.rsplit('.').first.lower();
  return dll.ends_with(".dll") ? dll : dll + ".dll";
}

std::string nameOf(const llvm::object::ImportDirectoryEntryRef& dll) {
  llvm::StringRef name;
  check(dll.getName(name));
  return name.lower();
}

}  // namespace

bool isForAnotherMachine(llvm::StringRef bytes) {
  if (const auto* header = importIn(bytes)) return header->Machine != COFF::IMAGE_FILE_MACHINE_AMD64;
  const file_magic kind = llvm::identify_magic(bytes);
  if (kind != file_magic::coff_object && kind != file_magic::pecoff_executable)
    return kind == file_magic::elf_relocatable || kind == file_magic::elf_shared_object;
  const std::unique_ptr<File> file = open(bytes, kind);
  return file && file->getMachine() != COFF::IMAGE_FILE_MACHINE_AMD64;
}

std::optional<SharedLibrary> readSharedLibrary(const std::filesystem::path& path) {
  const auto buffer = mapFile(path);
  const std::unique_ptr<File> file = open(buffer->getBuffer(), file_magic::pecoff_executable);
  if (!file) return std::nullopt;
  SharedLibrary library;
  for (const llvm::object::ExportDirectoryEntryRef& each : file->export_directories()) {
    llvm::StringRef name;
    check(each.getSymbolName(name));
    if (!name.empty()) library.exports.push_back({.name = name.str()});
    if (std::string other = forwardedTo(each); !other.empty()) library.forwardsTo.insert(std::move(other));
  }
  for (const llvm::object::ImportDirectoryEntryRef& each : file->import_directories())
    library.needed.push_back(nameOf(each));
  llvm::append_range(library.needed, library.forwardsTo);
  return library;
}

std::optional<Object> readObject(std::string_view bytes) {
  const std::unique_ptr<File> file = open(bytes, file_magic::coff_object);
  return file ? std::optional(ObjectReader(*file).read()) : std::nullopt;
}

ArchiveMember readMember(llvm::StringRef bytes) {
  if (const auto* header = importIn(bytes))
    return {.definitions = {bytes.drop_front(sizeof *header).split('\0').first.str()}};
  ArchiveMember member;
  const std::unique_ptr<File> file = open(bytes, file_magic::coff_object);
  if (!file) return member;
  for (const llvm::object::SymbolRef each : file->symbols()) {
    const Symbol symbol = file->getCOFFSymbol(each);
    if (!symbol.isExternal() && !symbol.isWeakExternal()) continue;
    std::string name = plainName(require(file->getSymbolName(symbol)));
    const auto* weak = symbol.getWeakExternal();
    if (weak != nullptr ? require(file->getSymbol(weak->TagIndex)).isAbsolute() : symbol.isUndefined()) {
      member.neededAbis.add(name);
    } else {
      member.definitions.push_back(std::move(name));
    }
  }
  return member;
}

bool isLinkedByMicrosoft(llvm::StringRef bytes) {
  const std::unique_ptr<File> file = open(bytes, file_magic::pecoff_executable);
  // It lists its tools between the two headers, and ends the list with this word.
  return file && bytes.take_front(file->getDOSHeader()->AddressOfNewExeHeader).contains("Rich");
}

bool needsMicrosoftLibraries(llvm::StringRef bytes) {
  const std::unique_ptr<File> file = open(bytes, file_magic::coff_object);
  return file && llvm::any_of(file->sections(), [](const llvm::object::SectionRef& section) {
           if (require(section.getName()) != ".drectve") return false;
           const std::string flags = require(section.getContents()).lower();
           return llvm::StringRef(flags).contains("/defaultlib:");
         });
}

void writeImportLibrary(const std::filesystem::path& file, const std::string& dll,
                        const config::manifest::Native& symbols) {
  std::vector<llvm::object::COFFShortExport> exports;
  for (const std::string& name : symbols.functions) exports.push_back({.Name = name});
  for (const std::string& name : llvm::concat<const std::string>(symbols.constants, symbols.variables))
    exports.push_back({.Name = name, .Data = true});
  llvm::Error error =
      llvm::object::writeImportLibrary(dll, file.string(), exports, COFF::IMAGE_FILE_MACHINE_AMD64, /*MinGW=*/true);
  if (error) throw std::runtime_error(llvm::toString(std::move(error)));
}

void renameImports(std::string& dll, const std::function<std::string(const std::string&)>& newName) {
  std::string texts;
  std::map<std::string, std::size_t> offsets;
  const std::unique_ptr<File> original = open(dll, file_magic::pecoff_executable);
  for (const llvm::object::ImportDirectoryEntryRef& each : original->import_directories()) {
    const std::string old = nameOf(each);
    if (newName(old) != old && offsets.try_emplace(old, texts.size()).second) texts += newName(old) + '\0';
  }
  if (texts.empty()) return;
  const std::uint32_t address = appendToImage(dll, texts);
  const std::unique_ptr<File> file = open(dll, file_magic::pecoff_executable);
  for (const llvm::object::ImportDirectoryEntryRef& each : file->import_directories()) {
    const auto offset = offsets.find(nameOf(each));
    if (offset == offsets.end()) continue;
    const llvm::object::coff_import_directory_table_entry* entry = nullptr;
    check(each.getImportTableEntry(entry));
    writable(entry).NameRVA = address + offset->second;
    writable(entry).TimeDateStamp = 0;
  }
}

}  // namespace sunda::driver::coff

#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "driver/link/mangling.hpp"
#include "target/target.hpp"

/// What the build needs to know about binary files, as plain data.
namespace sunda::driver::elf {

struct SharedLibrary {
  struct Export {
    std::string name;
    bool isFunction = false;
    bool isUnique = false;  ///< The loader gives the whole process one copy of it.
  };
  struct Import {
    std::string name;
    bool isVersioned = false;
    bool isRequiredFunction = false;  ///< The library calls it, and does not test for it first.
  };

  std::string soname;
  std::vector<Export> exports;
  std::vector<Import> imports;
  std::vector<std::string> needed;  ///< File names.
  std::string runPath;              ///< Folders, separated by colons.
  bool needsExecutableStack = false;
  bool bindsToItself = false;  ///< It uses its own definitions, whoever else has the same.
  bool isFromClang = false;
};

/// A relocatable object, cut into the pieces that the linker keeps or drops whole.
struct Object {
  struct Symbol {
    std::string name;
    std::optional<std::uint32_t> piece;  ///< Where it is defined, if here.
    bool isWeak = false;
    bool isSharableData = false;  ///< Such as an inline variable or a virtual table, which any library may define too.
  };
  /// A section, or a group of them. It lists what it refers to, by index.
  struct Piece {
    std::vector<std::uint32_t> pieces;
    std::vector<std::uint32_t> symbols;
  };

  std::vector<Symbol> symbols;  ///< Those that other files can see.
  std::vector<Piece> pieces;
};

/// A static library's member, which is read only if it is needed.
struct ArchiveMember {
  std::vector<std::string> definitions;
  StringAbis neededAbis;
  std::function<Object()> read;
};

/// The objects in a file: an archive's members, or else the file itself.
class Contents {
 public:
  explicit Contents(const std::filesystem::path& file);

  [[nodiscard]] bool isArchive() const { return isArchive_; }
  /// They last as long as this or a copy of it, and may not be aligned.
  [[nodiscard]] const std::vector<llvm::StringRef>& objects() const { return objects_; }

 private:
  std::vector<std::shared_ptr<void>> storage_;
  std::vector<llvm::StringRef> objects_;
  bool isArchive_ = false;
};

/// Whether the file is ELF, but for another processor or word size. The loader passes over such a library.
bool isForAnotherMachine(const std::filesystem::path& file, const target::Target& target);

/// Each of these returns nothing for another kind of file.
std::optional<SharedLibrary> readSharedLibrary(const std::filesystem::path& file);
std::optional<std::vector<ArchiveMember>> readArchive(const std::filesystem::path& file);
std::optional<Object> readObject(std::string_view bytes);
/// Whether a relocatable object defines the symbol.
bool defines(llvm::StringRef object, std::string_view symbol);

/// Which copy of its sharable data an object uses.
enum class Sharing : std::uint8_t {
  Own,
  Unique,    ///< The first that the process loads, which may be its own.
  Imported,  ///< A library's.
};

void shareData(std::string& object, const std::function<Sharing(std::string_view)>& sharingOf);

/// `names` maps old ones to new ones.
std::string renameSymbols(const std::string& object, const std::map<std::string, std::string>& names);

/// patchelf may move a small library's table of versions, and leave the loader its old address. This corrects that.
void pointToVersions(const std::filesystem::path& library);

/// Erases all but the first folder of a shared library's run path. Only for lld's output, whose strings do not overlap.
void keepFirstOfRunPath(std::string& library);

}  // namespace sunda::driver::elf

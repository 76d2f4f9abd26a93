#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/MemoryBuffer.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "driver/link/mangling.hpp"

/// What the build needs to know about binary files, as plain data.
namespace sunda::driver {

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
  std::vector<std::string> needed;   ///< File names.
  std::set<std::string> forwardsTo;  ///< Those of them that some of its exports are really in. Only a DLL has any.
  std::vector<std::filesystem::path> runPath;
  bool needsExecutableStack = false;
  bool bindsToItself = false;  ///< It uses its own definitions, whoever else has the same.
  bool isFromClang = false;
};

/// A relocatable object, cut into the pieces that the linker keeps or drops whole.
struct Object {
  struct Symbol {
    enum class Kind : std::uint8_t { Function, Constant, Variable, ThreadLocal };

    std::string name;
    std::optional<std::uint32_t> piece;  ///< Where it is defined, if here.
    bool isWeak = false;
    bool isAddress = false;       ///< It is really the place of that name's address, as code has it for a DLL's.
    bool isSharableData = false;  ///< Such as an inline variable or a virtual table, which any library may define too.
    Kind kind = Kind::Function;   ///< If it is defined here.
  };
  /// A section, or a group of them. It lists what it refers to, by index.
  struct Piece {
    std::vector<std::uint32_t> pieces;
    std::vector<std::uint32_t> symbols;

    void removeDuplicates();
  };

  std::vector<Symbol> symbols;  ///< Those that other files can see.
  std::vector<Piece> pieces;
  std::vector<std::uint32_t>
      startPieces;            ///< Those that run on loading, where the linker would not tell what they lack.
  bool hasVariables = false;  ///< Those that no other file can see count too.
};

/// A static library's member, which is read only if it is needed.
struct ArchiveMember {
  std::vector<std::string> definitions;
  StringAbis neededAbis;
  std::function<Object()> read;
  llvm::StringRef bytes;  ///< They last as long as `read`.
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

/// Which copy of its sharable data an object uses.
enum class Sharing : std::uint8_t {
  Own,
  Exported,  ///< Its own, which a later binding imports. This is for functions too.
  Unique,    ///< The first that the process loads, which may be its own.
  Imported,  ///< A library's.
};

/// By symbol. Any other is its own.
using Sharings = std::map<std::string, Sharing, std::less<>>;

/// Empty if the file cannot be read.
std::unique_ptr<llvm::MemoryBuffer> mapFile(const std::filesystem::path& file);

template <class T>
T require(llvm::Expected<T> value) {
  if (!value) throw std::runtime_error("a binary file is damaged: " + llvm::toString(value.takeError()));
  return std::move(*value);
}

/// `names` maps old ones to new ones.
std::string renameSymbols(const std::string& object, const std::map<std::string, std::string>& names);

}  // namespace sunda::driver

#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "target/target.hpp"

/// What the build needs to know about binary files, as plain data.
namespace sunda::driver::elf {

struct SharedLibrary {
  std::string soname;
  std::vector<std::string> exports;
  std::vector<std::string> needed;  ///< File names.
  std::string runPath;              ///< Folders, separated by colons.
  bool needsExecutableStack = false;
};

/// A relocatable object, cut into the pieces that the linker keeps or drops whole.
struct Object {
  struct Symbol {
    std::string name;
    std::optional<std::uint32_t> piece;  ///< Where it is defined, if here.
    bool isWeak = false;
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
  std::function<Object()> read;
};

/// Whether the file is ELF, but for another processor or word size. The loader passes over such a library.
bool isForAnotherMachine(const std::filesystem::path& file, const target::Target& target);

/// Each of these returns nothing for another kind of file.
std::optional<SharedLibrary> readSharedLibrary(const std::filesystem::path& file);
std::optional<std::vector<ArchiveMember>> readArchive(const std::filesystem::path& file);
std::optional<Object> readObject(std::string_view bytes);

/// Turns an object's weak definitions of data into references, where `isShared` says a library exports the name.
void importSharedData(std::string& object, const std::function<bool(std::string_view)>& isShared);

/// These change a shared library in place, and move nothing in it.
/// One with no run path uses the DT_RPATH of whichever library loaded it.
void removeRunPath(std::string& library);
/// Erases all but the first folder of the run path. Only for lld's output, whose strings do not overlap.
void keepFirstOfRunPath(std::string& library);
/// A library that has no SONAME may be needed by its whole path. This leaves the file name.
void needByFileName(std::string& library);

}  // namespace sunda::driver::elf

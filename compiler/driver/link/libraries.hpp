#pragma once

#include <llvm/ADT/StringMap.h>

#include <deque>
#include <filesystem>
#include <mutex>
#include <set>
#include <string_view>
#include <vector>

#include "driver/context.hpp"
#include "driver/link/binary.hpp"
#include "driver/link/inputs.hpp"
#include "driver/link/mangling.hpp"

namespace sunda::driver {

class Platform;

/// The first file of that name that the loader would take. The build then depends on each place that it tried.
std::optional<std::filesystem::path> findLibrary(const Context& context,
                                                 const std::vector<std::filesystem::path>& folders,
                                                 const std::string& name);

/// The linked libraries and their dependencies, the system's included, and the symbols that they define.
class Libraries {
 public:
  struct File {
    std::filesystem::path path;
    std::filesystem::path content;          ///< What the linker reads for it.
    std::optional<SharedLibrary> shared;    ///< Without its exports.
    std::vector<const File*> dependencies;  ///< Those that were found.
    bool isSystem = false;
    bool isIndirect = false;  ///< Only needed by a linked library, so the linker must be told about it.
    /// An indirect one that only a -L folder has. The loader searches those for the native library's own needs alone.
    bool isStray = false;
    bool hasCppInterface = false;  ///< It defines C++ symbols that are not the standard library's.
    StringAbis ownAbis;            ///< In those.
    StringAbis allAbis;            ///< In all that it defines or needs.
  };

  /// Where a symbol comes from. The first library on the linker's command line wins.
  struct Provider {
    const File* file = nullptr;
    const ArchiveMember* member = nullptr;  ///< If the library is static, and not the system's.
    bool isUnique = false;                  ///< The loader gives the whole process one copy of it.
    bool isInSharedLibrary = false;         ///< This or a later one that defines it is shared, and no binding.
  };

  /// An object file, or a member of a static library that is not the system's.
  struct StaticMember {
    const ArchiveMember* member = nullptr;
    const LinkInputs::File* input = nullptr;
  };

  /// Throws InputError if a library is missing.
  explicit Libraries(const Context& context);

  /// Null if no library defines the symbol.
  const Provider* find(std::string_view symbol) const;
  /// Whether an inherited binding defines it. Those come before any library.
  bool isInherited(std::string_view symbol) const;

  /// For a symbol that no library defines: the name under which another compiler did, or an empty string.
  std::string findOtherSpelling(const std::string& symbol) const;

  const llvm::StringMap<Provider>& providers() const { return providers_; }
  const Platform& platform() const { return platform_; }
  const LinkInputs& inputs() const { return inputs_; }
  const std::deque<File>& files() const { return files_; }
  const std::vector<StaticMember>& staticMembers() const { return staticMembers_; }

  /// If not, some symbols are unknown.
  bool hasAllDependencies() const { return hasAllDependencies_; }

  /// Where the loader would find a dependency that is not on its user's run path, in order.
  const std::vector<std::filesystem::path>& searchFolders() const { return searchFolders_; }

 private:
  File& addFile(const Context& context, const std::filesystem::path& path, const std::filesystem::path& content,
                bool isIndirect);
  void addAncestors(const Context& context);
  void addArchive(File& file, const Contents& contents);
  ArchiveMember& addMember(const File& file, const std::shared_ptr<const Contents>& contents, llvm::StringRef bytes);
  void addSymbol(File& file, const std::string& symbol, const Provider& provider);
  void addDependencies(const Context& context, File& user);

  const Platform& platform_;
  LinkInputs inputs_;
  std::deque<File> files_;
  std::map<std::filesystem::path, File*> filesByRealPath_;
  File ancestors_{.shared = SharedLibrary{.isFromClang = true}};  ///< It stands for all of them.
  std::deque<ArchiveMember> members_;
  std::vector<StaticMember> staticMembers_;
  llvm::StringMap<Provider> providers_;
  std::vector<std::filesystem::path> searchFolders_;
  bool hasAllDependencies_ = true;

  mutable std::once_flag hasSpellings_;
  /// By `instanceKey`. Empty where two symbols have one key.
  mutable llvm::StringMap<llvm::StringRef> spellings_;
};

}  // namespace sunda::driver

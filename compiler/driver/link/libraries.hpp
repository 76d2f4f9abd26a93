#pragma once

#include <llvm/ADT/StringMap.h>

#include <deque>
#include <filesystem>
#include <set>
#include <string_view>
#include <vector>

#include "driver/context.hpp"
#include "driver/link/elf.hpp"

namespace sunda::driver {

/// The symbols that the linked libraries define, the system's included.
class Libraries {
 public:
  /// Where a symbol comes from. The first library on the linker's command line wins.
  struct Provider {
    const std::filesystem::path* file = nullptr;
    const elf::ArchiveMember* member = nullptr;  ///< If the library is static.
    bool isShared = false;
    bool isIndirect = false;  ///< Only needed by a linked library, so the linker must be told about it.
  };

  /// Throws InputError if a library is missing.
  explicit Libraries(const Context& context);

  /// Null if no library defines the symbol.
  const Provider* find(std::string_view symbol) const;

  /// Every file that the link reads, but for the objects.
  const std::vector<std::string>& inputs() const { return inputs_; }

  /// Where the linker found libraries, the system's included.
  const std::vector<std::filesystem::path>& linkedFolders() const { return linkedFolders_; }

  /// The folders of the sanitizers' runtimes, which the loader does not search by itself.
  const std::vector<std::filesystem::path>& runtimeFolders() const { return runtimeFolders_; }

  /// Dependencies that only a -L folder has. The loader searches those for the native library's own needs alone.
  const std::vector<std::filesystem::path>& strayDependencies() const { return strayDependencies_; }

  bool needExecutableStack() const { return needExecutableStack_; }

 private:
  struct Dependency {
    std::string name;
    std::vector<std::filesystem::path> folders;  ///< Where its user says to look first.
  };

  /// Returns false if the file was added before.
  bool addFile(const std::filesystem::path& file, bool isIndirect);
  void addDependencies(const target::Target& target, const std::vector<std::filesystem::path>& userFolders);

  llvm::StringMap<Provider> providers_;
  std::set<std::filesystem::path> realFiles_;
  std::deque<std::filesystem::path> files_;
  std::vector<std::string> inputs_;
  std::deque<elf::ArchiveMember> members_;
  std::deque<Dependency> dependencies_;
  std::vector<std::filesystem::path> linkedFolders_;
  std::vector<std::filesystem::path> runtimeFolders_;
  std::vector<std::filesystem::path> strayDependencies_;
  bool needExecutableStack_ = false;
};

}  // namespace sunda::driver

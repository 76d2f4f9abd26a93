#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "driver/bundle/renaming.hpp"
#include "driver/context.hpp"
#include "driver/link/graph.hpp"
#include "driver/link/libraries.hpp"
#include "driver/link/linked.hpp"

namespace sunda::api {
struct Api;
}  // namespace sunda::api

namespace sunda::driver {

/// What the native library must have besides its thunks.
struct LibraryNeeds {
  std::set<std::string> exports;  ///< For the shared libraries that leave these to their user.
  std::string standIns;           ///< C++ that defines the functions which nothing else does. Each throws.
};

/// All that a build does differently for one operating system and its format of binary files.
class Platform {
 public:
  virtual ~Platform() = default;

  [[nodiscard]] virtual System findSystem(const Installation& installation, const target::Target& target) const = 0;

  // Binary files. Each reader returns nothing for another kind of file.

  /// Whether it is a library or an object, but for another processor or word size.
  [[nodiscard]] virtual bool isForAnotherMachine(llvm::StringRef bytes, const target::Target& target) const = 0;
  [[nodiscard]] virtual std::optional<SharedLibrary> readSharedLibrary(const std::filesystem::path& file) const = 0;
  [[nodiscard]] virtual std::optional<Object> readObject(std::string_view bytes) const = 0;
  [[nodiscard]] virtual ArchiveMember readMember(llvm::StringRef bytes) const = 0;

  // Libraries.

  /// The files that `-l` looks for in a folder, in order.
  [[nodiscard]] virtual std::vector<std::string> fileNamesOf(std::string_view library) const = 0;
  /// All that the linker reads for these flags, the system's too, in its order. Throws InputError if one is missing.
  [[nodiscard]] virtual std::vector<std::filesystem::path> findLinkedFiles(const Context& context,
                                                                           const Command& flags) const = 0;
  /// Whether a file that the linker reads is the C library's or the compiler's own.
  [[nodiscard]] virtual bool isSystemLibrary(const Context& context, const std::filesystem::path& file) const = 0;
  /// Whether code may call what a linked library only depends on.
  [[nodiscard]] virtual bool linksDependencies() const = 0;
  /// Whether a shared library of this name is there wherever a JVM runs.
  [[nodiscard]] virtual bool comesWithTheMachine(const Context& context, std::string_view name) const = 0;
  /// Where a dependency is looked for if its user does not say. `linked` are the folders of the linked files.
  [[nodiscard]] virtual std::vector<std::filesystem::path> loaderFolders(
      const Context& context, const std::vector<std::filesystem::path>& linked) const = 0;
  /// The file in a folder that the loader would take for a name.
  [[nodiscard]] virtual std::filesystem::path fileFor(const std::filesystem::path& folder,
                                                      const std::string& name) const = 0;
  /// Throws InputError if the declarations are a library's whose compiler Sunda's code cannot work with.
  virtual void requireSameCompiler(const Context& context, const Libraries& libraries, const api::Api& api) const = 0;

  // The link.

  [[nodiscard]] virtual bool isDefinedByLinker(std::string_view symbol) const = 0;
  /// For data that both the thunks and a shared library define, such as an inline variable: which copy the thunks use.
  [[nodiscard]] virtual Sharing chooseSharing(std::string_view symbol, const Libraries::Provider& provider) const = 0;
  virtual void shareData(std::string& object, const Sharings& sharings) const = 0;
  /// Whether the loader finds a symbol by its name alone, in whichever library has it first, thread-locals included.
  [[nodiscard]] virtual bool interposes() const = 0;

  /// Writes what the linker takes in the place of an inherited binding's library.
  virtual void writeStub(const std::filesystem::path& file, const config::Ancestor& ancestor,
                         const target::Target& target) const = 0;

  /// `replacements` are what the user's sources define.
  [[nodiscard]] virtual LibraryNeeds findNeeds(const Libraries& libraries, SymbolGraph& graph,
                                               const std::set<std::string>& replacements,
                                               std::vector<std::string>& warnings) const = 0;
  /// Flags that make the linker export what the job asks and nothing else. They may name a file in the scratch folder.
  [[nodiscard]] virtual Command flagsToExport(const Context& context, const LinkJob& job) const = 0;
  /// Completes a job whose objects refer to `undefined`, and runs it.
  [[nodiscard]] virtual Linked link(const Context& context, const Libraries& libraries, LinkJob job,
                                    const std::vector<std::string>& undefined) const = 0;

  // Bundles.

  [[nodiscard]] virtual std::unique_ptr<Renaming> rename(const Context& context,
                                                         const std::vector<Dependency>& dependencies) const = 0;
};

const Platform& linuxPlatform();
const Platform& windowsPlatform();

inline const Platform& platformOf(const target::Target& target) {
  return target.system == target::OperatingSystem::Windows ? windowsPlatform() : linuxPlatform();
}

}  // namespace sunda::driver

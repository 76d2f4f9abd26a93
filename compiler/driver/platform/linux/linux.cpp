#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>

#include "driver/inherit/imports.hpp"
#include "driver/platform/linux/elf.hpp"
#include "driver/platform/linux/library_needs.hpp"
#include "driver/platform/linux/link.hpp"
#include "driver/platform/linux/renaming.hpp"
#include "driver/platform/linux/search_paths.hpp"
#include "driver/platform/linux/shared_data.hpp"
#include "driver/platform/linux/system.hpp"
#include "driver/platform/linux/system_libraries.hpp"
#include "driver/platform/platform.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

class Linux final : public Platform {
 public:
  System findSystem(const Installation& installation, const target::Target& target) const override {
    return findLinuxSystem(installation, target);
  }

  bool isForAnotherMachine(llvm::StringRef bytes, const target::Target& target) const override {
    return elf::isForAnotherMachine(bytes, target);
  }
  std::optional<SharedLibrary> readSharedLibrary(const fs::path& file) const override {
    return elf::readSharedLibrary(file);
  }
  std::optional<Object> readObject(std::string_view bytes) const override { return elf::readObject(bytes); }
  ArchiveMember readMember(llvm::StringRef bytes) const override { return elf::readMember(bytes); }

  std::vector<std::string> fileNamesOf(std::string_view library) const override {
    return {fmt::format("lib{}.so", library), fmt::format("lib{}.a", library)};
  }
  std::vector<fs::path> findLinkedFiles(const Context& context, const Command& flags) const override {
    return findElfInputs(context, flags);
  }
  bool isSystemLibrary(const Context& /*context*/, const fs::path& file) const override {
    return isPartOfGlibcOrJvm(file.filename().native()) || comesWithTheCompiler(file.filename().native());
  }
  bool linksDependencies() const override { return true; }
  bool comesWithTheMachine(const Context& /*context*/, std::string_view name) const override {
    return isPartOfGlibcOrJvm(name) || isGraphicsDriver(name);
  }
  std::vector<fs::path> loaderFolders(const Context& context, const std::vector<fs::path>& linked) const override {
    std::vector<fs::path> folders = configuredFolders(context.target);
    llvm::append_range(folders, linked);
    return folders;
  }
  fs::path fileFor(const fs::path& folder, const std::string& name) const override { return folder / name; }
  /// GCC and Clang agree here.
  void requireSameCompiler(const Context& /*context*/, const Libraries& /*libraries*/,
                           const api::Api& /*api*/) const override {}

  bool isDefinedByLinker(std::string_view symbol) const override {
    return symbol == "_GLOBAL_OFFSET_TABLE_" || symbol == "_DYNAMIC" || symbol == "_TLS_MODULE_BASE_" ||
           symbol == "__ehdr_start" || symbol.starts_with("__start_") || symbol.starts_with("__stop_");
  }
  Sharing chooseSharing(std::string_view symbol, const Libraries::Provider& provider) const override {
    return chooseElfSharing(symbol, provider);
  }
  void shareData(std::string& object, const Sharings& sharings) const override { elf::shareData(object, sharings); }
  LibraryNeeds findNeeds(const Libraries& libraries, SymbolGraph& graph, const std::set<std::string>& replacements,
                         std::vector<std::string>& warnings) const override {
    return findLibraryNeeds(libraries, graph, replacements, warnings);
  }
  bool interposes() const override { return true; }

  void writeStub(const fs::path& file, const config::Ancestor& ancestor, const target::Target& target) const override {
    // The runtime puts a whole path there.
    constexpr std::size_t kRoom = 4096;
    elf::writeStub(file, placeholderOf(ancestor, kRoom), ancestor.target.native, target);
  }

  Command flagsToExport(const Context& context, const LinkJob& job) const override {
    const auto listOf = [](const auto& symbols) {
      std::string names;
      for (const std::string& symbol : symbols) names += fmt::format("  \"{}\";\n", symbol);
      return names;
    };
    const fs::path script = context.cache.scratchPath("exports");
    writeFile(script, fmt::format("{{\nglobal:\n{}{}{}local: *;\n}};\n", listOf(job.exports), listOf(job.offers),
                                  listOf(std::views::keys(job.aliases))));
    // The library binds to its own definition of any export that is not on this list.
    const fs::path interposable = context.cache.scratchPath("interposable");
    writeFile(interposable, fmt::format("{{\n{}}};\n", listOf(job.exports)));
    Command flags{"-Xlinker", "--version-script=" + script.string(), "-Xlinker",
                  "--dynamic-list=" + interposable.string()};
    for (const auto& [alias, symbol] : job.aliases) flags.push_back(fmt::format("-Wl,--defsym={}={}", alias, symbol));
    return flags;
  }

  Linked link(const Context& context, const Libraries& libraries, LinkJob job,
              const std::vector<std::string>& undefined) const override {
    return linkElf(context, libraries, std::move(job), undefined);
  }

  std::unique_ptr<Renaming> rename(const Context& context, const std::vector<Dependency>& dependencies) const override {
    return renameElfLibraries(context, dependencies);
  }
};

}  // namespace

const Platform& linuxPlatform() {
  static const Linux platform;
  return platform;
}

}  // namespace sunda::driver

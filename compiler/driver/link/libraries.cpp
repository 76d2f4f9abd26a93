#include "driver/link/libraries.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "config/values.hpp"
#include "driver/link/run_path.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void reportUnusableFlags(const Context& context, const std::string& messages) {
  const std::string name = llvm::StringRef(messages).split("unable to find library -l").second.split('\n').first.str();
  if (name.empty()) throw InputError(fmt::format("the libraries cannot be linked:\n{}Check the link flags.", messages));
  const bool isBareName = !name.starts_with("lib") && name.find_first_of("/.") == std::string::npos;
  throw InputError(fmt::format(
      "{}cannot find the library '{}': no search folder has {} or {}. {}Install its development "
      "package, or add its folder with -L or library-dirs.",
      config::placePrefix(context.config, name), name, context.target.sharedLibraryFile(name),
      context.target.staticLibraryFile(name), isBareName ? "" : "Name it without folder, 'lib' and suffix. "));
}

/// Links an empty library, so that the linker itself searches the folders and follows linker scripts.
std::vector<std::string> findLinkedFiles(const Context& context) {
  const fs::path dependencies = context.cache.scratchPath("libraries.d");
  const ProcessResult result =
      runProcess(context.toolchain.link + context.toolchain.libraryFlags +
                 Command{"-o", "/dev/null", "-Xlinker", "--dependency-file=" + dependencies.string()});
  if (result.status != 0) reportUnusableFlags(context, result.errors);
  return readDependencyFile(dependencies);
}

std::optional<fs::path> findIn(const std::vector<fs::path>& folders, const std::string& name,
                               const target::Target& target) {
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    if (fs::exists(folder / name, ignored) && !elf::isForAnotherMachine(folder / name, target)) return folder / name;
  }
  return std::nullopt;
}

}  // namespace

Libraries::Libraries(const Context& context) : inputs_(findLinkedFiles(context)) {
  for (const fs::path file : inputs_) {
    addFile(file, /*isIndirect=*/false);
    if (std::ranges::count(linkedFolders_, file.parent_path()) == 0) linkedFolders_.push_back(file.parent_path());
    if (file.filename().string().starts_with("libclang_rt.") && file.extension() == ".so") {
      runtimeFolders_.push_back(file.parent_path());
    }
  }
  addDependencies(context.target, context.toolchain.runPath);
  for (const fs::path& file : files_) {
    if (std::ranges::count(inputs_, file.native()) == 0) inputs_.push_back(file);
  }
  context.cache.addInputs(inputs_);
}

const Libraries::Provider* Libraries::find(std::string_view symbol) const {
  const auto found = providers_.find(symbol);
  return found == providers_.end() ? nullptr : &found->second;
}

bool Libraries::addFile(const fs::path& path, bool isIndirect) {
  if (!realFiles_.insert(fs::weakly_canonical(path)).second) return false;
  const fs::path* file = &files_.emplace_back(path);
  if (const auto library = elf::readSharedLibrary(path)) {
    for (const std::string& symbol : library->exports) {
      providers_.try_emplace(symbol, Provider{.file = file, .isShared = true, .isIndirect = isIndirect});
    }
    needExecutableStack_ |= library->needsExecutableStack;
    const std::vector<fs::path> folders = expandRunPath(library->runPath, path.parent_path());
    for (const std::string& name : library->needed) dependencies_.push_back({name, folders});
  } else if (auto members = elf::readArchive(path)) {
    for (elf::ArchiveMember& read : *members) {
      const elf::ArchiveMember& member = members_.emplace_back(std::move(read));
      for (const std::string& symbol : member.definitions) {
        providers_.try_emplace(symbol, Provider{.file = file, .member = &member});
      }
    }
  } else if (const auto object = elf::readObject(readFile(path))) {
    for (const elf::Object::Symbol& symbol : object->symbols) {
      if (symbol.piece) providers_.try_emplace(symbol.name, Provider{.file = file});
    }
  }
  return true;
}

void Libraries::addDependencies(const target::Target& target, const std::vector<fs::path>& userFolders) {
  for (; !dependencies_.empty(); dependencies_.pop_front()) {
    const auto& [name, ownFolders] = dependencies_.front();
    if (const auto file = findIn(ownFolders, name, target)) {
      addFile(*file, /*isIndirect=*/true);
    } else if (const auto stray = findIn(userFolders, name, target)) {
      if (addFile(*stray, /*isIndirect=*/true)) strayDependencies_.push_back(*stray);
    } else if (const auto installed = findIn(linkedFolders_, name, target)) {
      addFile(*installed, /*isIndirect=*/true);
    }
  }
}

}  // namespace sunda::driver

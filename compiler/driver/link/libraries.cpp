#include "driver/link/libraries.hpp"

#include <llvm/ADT/STLExtras.h>

#include <utility>

#include "driver/link/search_paths.hpp"
#include "driver/link/system_libraries.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// Notes the places that lack it, since it may appear in one.
std::optional<fs::path> findIn(const Context& context, const std::vector<fs::path>& folders, const std::string& name) {
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    fs::path file = folder / name;
    if (fs::exists(file, ignored) && !elf::isForAnotherMachine(file, context.target)) return file;
    context.cache.addInputs({file});
  }
  return std::nullopt;
}

}  // namespace

Libraries::Libraries(const Context& context)
    : inputs_(findLinkInputs(context)), searchFolders_(loaderFolders(context.target)) {
  std::vector<fs::path> linkedFolders;
  for (const auto& [path, content] : inputs_.files) {
    addFile(path, content, /*isIndirect=*/false);
    if (!llvm::is_contained(linkedFolders, path.parent_path())) linkedFolders.push_back(path.parent_path());
  }
  llvm::append_range(searchFolders_, linkedFolders);
  // NOLINTNEXTLINE(modernize-loop-convert): the list grows, breadth first as in the loader.
  for (std::size_t i = 0; i < files_.size(); ++i) addDependencies(context, files_[i]);
  for (const auto& [path, content] : inputs_.files) context.cache.addInputs({path});
  for (const File& file : files_) context.cache.addInputs({file.path});
}

const Libraries::Provider* Libraries::find(std::string_view symbol) const {
  const auto found = providers_.find(symbol);
  return found == providers_.end() ? nullptr : &found->second;
}

std::string Libraries::findOtherSpelling(const std::string& symbol) const {
  const std::string key = find(symbol) == nullptr ? instanceKey(symbol) : "";
  if (key.empty()) return "";
  std::call_once(hasSpellings_, [&] {
    for (const auto& [name, provider] : providers_) {
      const std::string each = provider.file->isSystem ? "" : instanceKey(name.str());
      if (each.empty()) continue;
      if (const auto [entry, isNew] = spellings_.try_emplace(each, name); !isNew) entry->second = "";
    }
  });
  return spellings_.lookup(key).str();
}

Libraries::File& Libraries::addFile(const fs::path& path, const fs::path& content, bool isIndirect) {
  File*& known = filesByRealPath_[fs::weakly_canonical(path)];
  if (known != nullptr) return *known;
  File& file = files_.emplace_back(File{.path = path,
                                        .content = content,
                                        .shared = elf::readSharedLibrary(content),
                                        .isSystem = isSystemLibrary(path.filename().native()),
                                        .isIndirect = isIndirect});
  known = &file;
  if (file.shared) {
    for (const auto& [name, isFunction, isUnique] : std::exchange(file.shared->exports, {})) {
      addSymbol(file, name, {.file = &file, .isUnique = isUnique});
    }
    for (const elf::SharedLibrary::Import& symbol : file.shared->imports) {
      if (!file.isSystem && !isIndirect) file.allAbis.add(symbol.name);
    }
  } else if (auto members = elf::readArchive(content)) {
    for (elf::ArchiveMember& read : *members) {
      const elf::ArchiveMember& member = members_.emplace_back(std::move(read));
      for (const std::string& symbol : member.definitions) addSymbol(file, symbol, {.file = &file, .member = &member});
      if (!file.isSystem) file.allAbis.add(member.neededAbis);
    }
  } else if (const auto object = elf::readObject(readFile(content))) {
    for (const elf::Object::Symbol& symbol : object->symbols) {
      if (symbol.piece) addSymbol(file, symbol.name, {.file = &file});
    }
  }
  return file;
}

void Libraries::addSymbol(File& file, const std::string& symbol, const Provider& provider) {
  providers_.try_emplace(symbol, provider);
  if (file.isSystem || file.isIndirect || !symbol.starts_with("_Z")) return;
  file.allAbis.add(symbol);
  if (isStandard(symbol)) return;
  file.hasCppInterface = true;
  file.ownAbis.add(symbol);
}

void Libraries::addDependencies(const Context& context, File& user) {
  if (!user.shared) return;
  const std::vector<fs::path> ownFolders = expandRunPath(user.shared->runPath, user.path.parent_path());
  for (const std::string& name : user.shared->needed) {
    // The loader looks for no file if it has a library of that name.
    const auto hasName = [&](const File& file) { return file.shared && file.shared->soname == name; };
    if (const auto loaded = std::ranges::find_if(files_, hasName); loaded != files_.end()) {
      user.dependencies.push_back(&*loaded);
      continue;
    }
    const std::optional<fs::path> own = findIn(context, ownFolders, name);
    const std::optional<fs::path> stray = own ? std::nullopt : findIn(context, context.toolchain.runPath, name);
    const std::optional<fs::path> path = own ? own : stray ? stray : findIn(context, searchFolders_, name);
    if (!path) {
      hasAllDependencies_ &= comesWithTheMachine(name);
      continue;
    }
    File& file = addFile(*path, *path, /*isIndirect=*/true);
    file.isStray |= stray && file.isIndirect;
    user.dependencies.push_back(&file);
  }
}

}  // namespace sunda::driver

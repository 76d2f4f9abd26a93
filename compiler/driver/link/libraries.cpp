#include "driver/link/libraries.hpp"

#include <llvm/ADT/STLExtras.h>

#include <utility>

#include "driver/inherit/imports.hpp"
#include "driver/platform/platform.hpp"
#include "support/files.hpp"

namespace sunda::driver {

namespace fs = std::filesystem;

std::optional<fs::path> findLibrary(const Context& context, const std::vector<fs::path>& folders,
                                    const std::string& name) {
  std::error_code ignored;
  for (const fs::path& folder : folders) {
    fs::path file = platformOf(context.target).fileFor(folder, name);
    context.cache.addInputs({file});
    if (fs::exists(file, ignored) && !isForAnotherMachine(context, file)) return file;
  }
  return std::nullopt;
}

Libraries::Libraries(const Context& context) : platform_(platformOf(context.target)), inputs_(findLinkInputs(context)) {
  addAncestors(context);
  std::vector<fs::path> linkedFolders;
  for (const LinkInputs::File& input : inputs_.files) {
    const fs::path& path = input.path;
    addFile(context, path, input.content, /*isIndirect=*/false);
    if (!llvm::is_contained(linkedFolders, path.parent_path())) linkedFolders.push_back(path.parent_path());
  }
  searchFolders_ = platform_.loaderFolders(context, linkedFolders);
  // The list grows, breadth first as in the loader.
  for (std::size_t i = 0; platform_.linksDependencies() && i < files_.size(); ++i) addDependencies(context, files_[i]);
  for (const LinkInputs::File& input : inputs_.files) context.cache.addInputs({input.path});
  for (const File& file : files_) context.cache.addInputs({file.path});
}

const Libraries::Provider* Libraries::find(std::string_view symbol) const {
  const auto found = providers_.find(symbol);
  return found == providers_.end() ? nullptr : &found->second;
}

bool Libraries::isInherited(std::string_view symbol) const {
  const Provider* provider = find(symbol);
  return provider != nullptr && provider->file == &ancestors_;
}

void Libraries::addAncestors(const Context& context) {
  Command stubs;
  for (const auto& ancestor : context.config.ancestors) {
    for (const std::string& symbol : symbolsOf(*ancestor))
      providers_.try_emplace(symbol, Provider{.file = &ancestors_});
    const fs::path stub = context.cache.scratchPath("stub");
    platform_.writeStub(stub, *ancestor, context.target);
    inputs_.substitutes[stubs.emplace_back("inherited " + ancestor->package)] =
        storeObject(context.cache, readFile(stub));
  }
  inputs_.flags = stubs + inputs_.flags;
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

Libraries::File& Libraries::addFile(const Context& context, const fs::path& path, const fs::path& content,
                                    bool isIndirect) {
  File*& known = filesByRealPath_[fs::weakly_canonical(path)];
  if (known != nullptr) return *known;
  File& file = files_.emplace_back(File{.path = path,
                                        .content = content,
                                        .shared = platform_.readSharedLibrary(content),
                                        .isSystem = platform_.isSystemLibrary(context, path),
                                        .isIndirect = isIndirect});
  known = &file;
  if (file.shared) {
    for (const auto& [name, isFunction, isUnique] : std::exchange(file.shared->exports, {})) {
      addSymbol(file, name, {.file = &file, .isUnique = isUnique});
      providers_[name].isInSharedLibrary = true;
    }
    for (const SharedLibrary::Import& symbol : file.shared->imports) {
      if (!file.isSystem && !isIndirect) file.allAbis.add(symbol.name);
    }
  } else if (const Contents contents(content); contents.isArchive()) {
    addArchive(file, contents);
  } else if (const auto object = platform_.readObject(readFile(content))) {
    if (!file.isSystem) addMember(file, std::make_shared<const Contents>(contents), contents.objects().front());
    for (const Object::Symbol& symbol : object->symbols) {
      if (symbol.piece) addSymbol(file, symbol.name, {.file = &file});
    }
  }
  return file;
}

ArchiveMember& Libraries::addMember(const File& file, const std::shared_ptr<const Contents>& contents,
                                    llvm::StringRef bytes) {
  ArchiveMember& member = members_.emplace_back(platform_.readMember(bytes));
  member.read = [this, contents, bytes] { return platform_.readObject(bytes.str()).value_or(Object()); };
  member.bytes = bytes;
  const auto input = std::ranges::find(inputs_.files, file.path, &LinkInputs::File::path);
  if (!file.isSystem && input != inputs_.files.end()) staticMembers_.push_back({&member, &*input});
  return member;
}

void Libraries::addArchive(File& file, const Contents& contents) {
  const auto kept = std::make_shared<const Contents>(contents);
  for (const llvm::StringRef bytes : contents.objects()) {
    ArchiveMember& member = addMember(file, kept, bytes);
    // The system's libraries have all that they need.
    const Provider provider{.file = &file, .member = file.isSystem ? nullptr : &member};
    for (const std::string& symbol : std::exchange(member.definitions, {})) addSymbol(file, symbol, provider);
    if (!file.isSystem) file.allAbis.add(member.neededAbis);
  }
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
  for (const std::string& name : user.shared->needed) {
    // The loader looks for no file if it has a library of that name.
    const auto hasName = [&](const File& file) { return file.shared && file.shared->soname == name; };
    if (const auto loaded = std::ranges::find_if(files_, hasName); loaded != files_.end()) {
      user.dependencies.push_back(&*loaded);
      continue;
    }
    const std::optional<fs::path> own = findLibrary(context, user.shared->runPath, name);
    const std::optional<fs::path> stray = own ? std::nullopt : findLibrary(context, context.toolchain.runPath, name);
    const std::optional<fs::path> path = own ? own : stray ? stray : findLibrary(context, searchFolders_, name);
    if (!path) {
      hasAllDependencies_ &= platform_.isSystemLibrary(context, name);
      continue;
    }
    File& file = addFile(context, *path, *path, /*isIndirect=*/true);
    file.isStray |= stray && file.isIndirect;
    user.dependencies.push_back(&file);
  }
}

}  // namespace sunda::driver

#include "driver/link/inputs.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "config/values.hpp"
#include "driver/link/lto.hpp"
#include "driver/link/system_libraries.hpp"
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
std::vector<std::string> findLinkedFiles(const Context& context, const Command& flags) {
  const fs::path dependencies = context.cache.scratchPath("libraries.d");
  const ProcessResult result =
      runProcess(context.toolchain.link + flags +
                 Command{"-o", "/dev/null", "-Xlinker", "--dependency-file=" + dependencies.string()});
  if (result.status != 0) reportUnusableFlags(context, result.errors);
  std::vector<std::string> files = readDependencyFile(dependencies);
  for (std::string& file : files) file = resolvePath({}, file);
  return files;
}

/// Whether the flag is what made the linker read this archive or object.
bool namesStaticFile(const Context& context, llvm::StringRef flag, const fs::path& file) {
  if (flag.consume_front("-l:")) return file.filename() == flag.str();
  if (flag.consume_front("-l")) return file.filename() == context.target.staticLibraryFile(flag);
  return resolvePath({}, flag.str()) == file;
}

bool hasStaticLibrary(const Context& context, const Package& package, const std::vector<std::string>& files) {
  return std::ranges::any_of(files, [&](const fs::path& file) {
    const auto namesIt = [&](const std::string& flag) { return namesStaticFile(context, flag, file); };
    return file.extension() == ".a" && !isSystemLibrary(file.filename().native()) &&
           std::ranges::any_of(package.libraries, namesIt);
  });
}

/// A library that appears in a -L folder may take the place of one that was found before.
void noteAbsentLibraries(const Context& context, const Command& flags) {
  std::vector<std::string> absent;
  for (llvm::StringRef flag : flags) {
    if (!flag.consume_front("-l")) continue;
    const Command names = flag.consume_front(":")
                              ? Command{flag.str()}
                              : Command{context.target.sharedLibraryFile(flag), context.target.staticLibraryFile(flag)};
    for (const fs::path& folder : context.toolchain.runPath) {
      for (const std::string& name : names) {
        if (std::error_code ignored; !fs::exists(folder / name, ignored)) absent.push_back(folder / name);
      }
    }
  }
  context.cache.addInputs(absent);
}

}  // namespace

LinkInputs findLinkInputs(const Context& context) {
  LinkInputs inputs{.flags = context.toolchain.libraryFlags};
  std::vector<std::string> files = findLinkedFiles(context, inputs.flags);
  for (const Package& package : context.toolchain.packages) {
    if (hasStaticLibrary(context, package, files)) llvm::append_range(inputs.flags, package.staticLibraries);
  }
  if (inputs.flags != context.toolchain.libraryFlags) files = findLinkedFiles(context, inputs.flags);
  noteAbsentLibraries(context, inputs.flags);

  for (const fs::path file : files) {
    LinkInputs::File& input = inputs.files.emplace_back(file, file);
    const auto compiled = isSystemLibrary(file.filename().native()) ? std::nullopt : compileLtoFile(context, file);
    for (const std::string& flag : inputs.flags) {
      if (!compiled || !namesStaticFile(context, flag, file)) continue;
      inputs.substitutes[flag] = *compiled;
      input.content = compiled->file;
    }
  }
  return inputs;
}

}  // namespace sunda::driver

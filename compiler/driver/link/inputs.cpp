#include "driver/link/inputs.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "config/values.hpp"
#include "driver/link/lto.hpp"
#include "driver/platform/platform.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// Whether the flag is what made the linker read this archive or object.
bool namesStaticFile(const Context& context, llvm::StringRef flag, const fs::path& file) {
  if (flag.starts_with("-l")) return llvm::is_contained(fileNamesFor(context, flag), file.filename().string());
  return resolvePath({}, flag.str()) == file;
}

bool hasStaticLibrary(const Context& context, const Package& package, const std::vector<fs::path>& files) {
  return std::ranges::any_of(files, [&](const fs::path& file) {
    const auto namesIt = [&](const std::string& flag) { return namesStaticFile(context, flag, file); };
    return file.extension() == ".a" && !platformOf(context.target).isSystemLibrary(context, file) &&
           std::ranges::any_of(package.libraries, namesIt);
  });
}

/// What the linker would look for in a folder.
std::vector<fs::path> candidatesIn(const Context& context, const fs::path& folder, const Command& flags) {
  std::vector<fs::path> files;
  for (const std::string& flag : flags) {
    for (const std::string& name : fileNamesFor(context, flag)) files.push_back(folder / name);
  }
  return files;
}

/// A library that appears in a -L folder may take the place of one that was found before.
void noteAbsentLibraries(const Context& context, const Command& flags) {
  std::vector<std::string> absent;
  for (const fs::path& folder : context.toolchain.runPath) {
    for (const fs::path& file : candidatesIn(context, folder, flags)) {
      if (std::error_code ignored; !fs::exists(file, ignored)) absent.push_back(file);
    }
  }
  context.cache.addInputs(absent);
}

/// One command line may have a -L folder for each target. lld would stop at the first library of the right name.
Command withoutOtherMachines(const Context& context, const Command& flags) {
  Command kept = flags;
  std::erase_if(kept, [&](llvm::StringRef flag) {
    if (!flag.consume_front("-L") || flag.empty()) return false;
    const std::vector<fs::path> files = candidatesIn(context, resolvePath({}, flag.str()), flags);
    const auto foreign = llvm::find_if(files, [&](const fs::path& file) { return isForAnotherMachine(context, file); });
    if (foreign != files.end()) context.cache.addInputs({*foreign});
    return foreign != files.end();
  });
  return kept;
}

}  // namespace

LinkInputs findLinkInputs(const Context& context) {
  const Platform& platform = platformOf(context.target);
  const Command given = withoutOtherMachines(context, context.toolchain.libraryFlags);
  LinkInputs inputs{.flags = given};
  std::vector<fs::path> files = platform.findLinkedFiles(context, inputs.flags);
  for (const Package& package : context.toolchain.packages) {
    if (hasStaticLibrary(context, package, files)) llvm::append_range(inputs.flags, package.staticLibraries);
  }
  if (inputs.flags != given) files = platform.findLinkedFiles(context, inputs.flags);
  noteAbsentLibraries(context, inputs.flags);

  for (const fs::path& file : files) {
    LinkInputs::File& input = inputs.files.emplace_back(file, file);
    const auto compiled = platform.isSystemLibrary(context, file) ? std::nullopt : compileLtoFile(context, file);
    bool areWhole = false;
    for (const std::string& flag : inputs.flags) {
      if (flag.ends_with("whole-archive") || flag.ends_with("pop-state")) areWhole = flag.ends_with("--whole-archive");
      if (!namesStaticFile(context, flag, file)) continue;
      input.flags.push_back(flag);
      input.isWhole |= areWhole || file.extension() == ".o" || file.extension() == ".obj";
      if (!compiled) continue;
      inputs.substitutes[flag] = *compiled;
      input.content = compiled->file;
    }
  }
  return inputs;
}

std::vector<std::string> fileNamesFor(const Context& context, llvm::StringRef flag) {
  if (!flag.consume_front("-l")) return {};
  return flag.consume_front(":") ? std::vector{flag.str()} : platformOf(context.target).fileNamesOf(flag);
}

bool isForAnotherMachine(const Context& context, const fs::path& file) {
  const Contents contents(file);
  return !contents.objects().empty() &&
         platformOf(context.target).isForAnotherMachine(contents.objects().front(), context.target);
}

void reportMissingLibrary(const Context& context, const std::string& name) {
  const std::string place = config::placePrefix(context.config, name);
  for (const fs::path& folder : context.toolchain.runPath) {
    for (const fs::path& file : candidatesIn(context, folder, {"-l" + name})) {
      if (!isForAnotherMachine(context, file)) continue;
      throw InputError(fmt::format("{}{} is not built for {}. Add the folder of one that is, with -L or library-dirs.",
                                   place, displayPath(file), context.target.name));
    }
  }
  const bool isBareName = !name.starts_with("lib") && name.find_first_of("/.") == std::string::npos;
  std::vector<std::string> files = platformOf(context.target).fileNamesOf(name);
  const std::string last = files.back();
  files.pop_back();
  throw InputError(fmt::format(
      "{}cannot find the library '{}': no search folder has {} or {}. {}Install its development "
      "package, or add its folder with -L or library-dirs.",
      place, name, fmt::join(files, ", "), last, isBareName ? "" : "Name it without folder, 'lib' and suffix. "));
}

}  // namespace sunda::driver

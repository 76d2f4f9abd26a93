#include "driver/toolchain.hpp"

#include <fmt/format.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <set>
#include <utility>

#include "driver/platform/platform.hpp"
#include "support/digest.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;
using Kind = config::CompilerFlag::Kind;

template <class Values>
Command prefixed(const std::string& prefix, const Values& values) {
  Command flags;
  for (const auto& value : values) flags.push_back(prefix + std::string(value));
  return flags;
}

/// Otherwise every `assert` would make the library depend on where it was built.
Command relativeFileFlags(const config::Config& config, const Toolchain& toolchain) {
  std::vector<fs::path> folders(toolchain.folders.paths().begin(), toolchain.folders.paths().end());
  for (llvm::StringRef flag : toolchain.compile) {
    if (flag.consume_front("-I")) folders.emplace_back(flag.str());
  }
  for (const fs::path header : config.headers) folders.push_back(header.parent_path());
  for (const fs::path& source : config.sources) folders.push_back(source.parent_path());
  for (const config::Rule& rule : config.rules) {
    if (rule.cppMembers) folders.push_back(rule.cppMembers->parent_path());
  }
  Command flags;
  std::set<fs::path> seen;
  for (const fs::path& folder : folders) {
    // Clang would cut the name at an equals sign.
    if (folder.is_absolute() && folder.native().find('=') == std::string::npos && seen.insert(folder).second) {
      flags.push_back(fmt::format("-fmacro-prefix-map={}=", (folder / "").native()));
    }
  }
  return flags;
}

bool usesSanitizer(const Command& flags) {
  return std::ranges::any_of(flags, [](const std::string& flag) { return flag.starts_with("-fsanitize="); });
}

/// These variables may hold relative paths, so the current folder counts too if any of them is set.
std::string digestEnvironment(std::initializer_list<const char*> names) {
  std::vector<std::string> values;
  for (const char* name : names) values.push_back(environmentVariable(name));
  return digestValues(values, std::ranges::all_of(values, &std::string::empty) ? fs::path() : fs::current_path());
}

/// What the library's own build asks for, sorted by where it goes.
struct BuildFlags {
  std::optional<std::string> standard;
  Command compile;
  Command forcedIncludes;

  void add(const std::vector<config::CompilerFlag>& flags) {
    for (const config::CompilerFlag& flag : flags) {
      if (flag.kind == Kind::Standard) standard = flag.value;
      llvm::append_range(flag.kind == Kind::ForcedInclude ? forcedIncludes : compile, flag.words);
      // A header that is named without its path is included with angle brackets.
      if (flag.kind == Kind::QuoteDir) compile.push_back("-idirafter" + flag.value);
    }
  }
};

bool isOpenMp(std::string_view flag) { return flag == "-fopenmp" || flag.starts_with("-fopenmp="); }

/// Clang's code calls LLVM's OpenMP library, which serves GCC's code too. It comes first, so that both use that one.
void useOpenMp(Toolchain& toolchain, const std::string& library) {
  const bool isCompiled = std::ranges::any_of(toolchain.parse, isOpenMp);
  std::ranges::replace_if(toolchain.parse, isOpenMp, "-fopenmp");
  std::erase_if(toolchain.link, isOpenMp);
  for (Package& package : toolchain.packages) std::ranges::replace_if(package.staticLibraries, isOpenMp, library);
  if (std::erase_if(toolchain.libraryFlags, isOpenMp) > 0 || isCompiled) {
    toolchain.libraryFlags.insert(toolchain.libraryFlags.begin(), library);
  }
}

}  // namespace

Toolchain resolveToolchain(const Installation& installation, const target::Target& target,
                           const config::Config& config) {
  const System system = platformOf(target).findSystem(installation, target);
  // The configuration file of conda-forge's Clang would put the toolchain's own libraries on the search paths.
  const Command clang = Command{installation.clang(), "--no-default-config", "-Qunused-arguments"} + system.flags;
  const Command userCompileFlags = splitFlags(environmentVariable("CXXFLAGS"));
  const Command userLinkFlags = splitFlags(environmentVariable("LDFLAGS"));

  Toolchain toolchain{.system = system,
                      .packages = findPackages(installation, config, target, system),
                      .folders = {config, installation}};
  BuildFlags own;
  own.add(config.compileFlags);
  BuildFlags packaged;
  for (const Package& package : toolchain.packages) packaged.add(package.compileFlags);
  const std::string standard = config.standard.value_or(packaged.standard.value_or(config::defaultStandard));
  toolchain.parse = clang + Command{"-std=" + standard, "-O2", "-fPIC"} + prefixed("-I", config.includeDirs) +
                    own.compile + packaged.compile + prefixed("-D", config.defines) + userCompileFlags +
                    Command{"-idirafter", installation.includeDir(), "-w"};

  toolchain.link = clang + userCompileFlags + Command{"-shared", "-fuse-ld=lld"};
  for (const std::string& flag : own.compile + packaged.compile) {
    if (flag.starts_with("-stdlib=")) toolchain.link.push_back(flag);
  }
  Command& libraries = toolchain.libraryFlags;
  libraries = prefixed("-L", config.libraryDirs) + userLinkFlags + prefixed("-l", config.libraries) + config.linkFlags;
  for (const Package& package : toolchain.packages) llvm::append_range(libraries, package.libraries);
  // The toolchain's OpenMP library is for this machine alone.
  useOpenMp(toolchain, target.name == target::host().name ? installation.openMp().string() : "-lomp");
  libraries = system.firstLibraries + libraries + system.lastLibraries;
  // A shared library gets no sanitizer runtime unless it asks for one.
  if (usesSanitizer(toolchain.link + libraries)) toolchain.link.emplace_back("-shared-libsan");

  toolchain.compile = toolchain.parse + system.codeFlags +
                      Command{"-fno-lto", "-ffunction-sections", "-fdata-sections", "-fno-assume-unique-vtables"};
  toolchain.runPath = libraryFolders(libraries);
  if (system.runPath) toolchain.runPath.push_back(*system.runPath);

  const Command forcedIncludes = own.forcedIncludes + packaged.forcedIncludes;
  toolchain.usersCodeFlags = relativeFileFlags(config, toolchain) + forcedIncludes;
  Command staticLibraries;
  for (const Package& package : toolchain.packages) llvm::append_range(staticLibraries, package.staticLibraries);
  MovableFolders& folders = toolchain.folders;
  folders.pinThoseNamedIn(toolchain.compile + forcedIncludes + toolchain.link + libraries + staticLibraries);
  for (const char* name :
       {"CXXFLAGS", "LDFLAGS", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "LD_LIBRARY_PATH"}) {
    folders.pinThoseNamedIn({fmt::format("{}={}", name, environmentVariable(name))});
  }
  toolchain.compileIdentity =
      digestValues(folders.allMarked(toolchain.compile),
                   digestEnvironment({"CXXFLAGS", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}));
  toolchain.identity = digestValues(toolchain.compileIdentity, folders.allMarked(forcedIncludes),
                                    folders.allMarked(toolchain.link), folders.allMarked(libraries),
                                    folders.allMarked(staticLibraries), digestEnvironment({"LDFLAGS", "LIBRARY_PATH"}));
  return toolchain;
}

std::vector<fs::path> libraryFolders(const Command& flags) {
  std::vector<fs::path> folders;
  for (std::size_t i = 0; i < flags.size(); ++i) {
    if (!flags[i].starts_with("-L")) continue;
    const fs::path folder = resolvePath({}, flags[i] == "-L" && i + 1 < flags.size() ? flags[++i] : flags[i].substr(2));
    if (std::ranges::find(folders, folder) == folders.end()) folders.push_back(folder);
  }
  return folders;
}

std::vector<std::string> readDependencyFile(const fs::path& file) {
  const std::string text = readFile(file) + '\n';
  std::vector<std::string> files;
  std::string word;
  for (std::size_t i = text.find(": ") + 1; i < text.size(); ++i) {
    const std::string_view pair = std::string_view(text).substr(i, 2);
    if (pair == "\\ " || pair == "\\#" || pair == "$$") {
      word += text[++i];
    } else if (pair == "\\\n") {
      ++i;
    } else if (text[i] != ' ' && text[i] != '\n') {
      word += text[i];
    } else {
      if (!word.empty()) files.push_back(fs::absolute(std::exchange(word, "")));
      if (text[i] == '\n') break;
    }
  }
  return files;
}

}  // namespace sunda::driver

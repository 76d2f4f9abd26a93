#include "driver/toolchain.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <set>
#include <utility>

#include "config/values.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

/// Where the target's C and C++ libraries come from.
struct SystemLibraries {
  Command flags;
  /// The folder of a standard library that the loader would not find by itself.
  std::optional<fs::path> runPath;
};

/// The folder of the GCC whose standard library this machine's `c++` uses: `/usr/lib/gcc/x86_64-linux-gnu/12`.
std::optional<fs::path> findInstalledGcc() {
  const std::optional<std::string> compiler = findProgram("c++");
  if (!compiler) return std::nullopt;
  const ProcessResult result = runProcess({*compiler, "-print-file-name=crtbegin.o"});
  const fs::path file = llvm::StringRef(result.output).trim().str();
  if (result.status != 0 || !file.is_absolute()) return std::nullopt;
  return resolvePath({}, file).parent_path();
}

/// The target's own sysroot, or else an installed GCC for it, or else the sysroot that comes with Sunda's toolchain.
SystemLibraries findSystemLibraries(const Installation& installation, const target::Target& target) {
  const auto flagsFor = [&](const fs::path& sysroot) {
    return Command{"--target=" + target.triple, "--sysroot=" + sysroot.string()};
  };
  if (!target.sysroot.empty()) return {.flags = flagsFor(target.sysroot)};
  if (const std::optional<fs::path> gcc = findInstalledGcc()) {
    // Clang finds a distribution's headers only under the triple as its GCC spells it.
    const std::string triple = gcc->parent_path().filename();
    if (target.isNamedBy(triple)) return {.flags = {"--target=" + triple, "--gcc-install-dir=" + gcc->string()}};
  }
  return {.flags = flagsFor(installation.toolchain / target.triple / "sysroot"),
          .runPath = installation.toolchain / "lib"};
}

Command packageFlags(const Installation& installation, const config::Config& config, const std::string& kind) {
  Command flags;
  for (const std::string& package : config.pkgConfig) {
    const std::string program = findProgram("pkg-config").value_or(installation.pkgconf());
    const ProcessResult result = runProcess({program, "--print-errors", "--short-errors", kind, "--", package});
    if (result.status != 0) {
      throw InputError(fmt::format(
          "{}pkg-config cannot provide '{}': {}. Install its development package, or add the folder of its .pc file "
          "to PKG_CONFIG_PATH.",
          config::placePrefix(config, package), package, llvm::StringRef(result.errors).trim().str()));
    }
    flags = flags + splitFlags(result.output);
  }
  return flags;
}

template <class Values>
Command prefixed(const std::string& prefix, const Values& values) {
  Command flags;
  for (const auto& value : values) flags.push_back(prefix + std::string(value));
  return flags;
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

/// Otherwise every `assert` would make the library depend on where it was built.
Command relativeFileFlags(const config::Config& config, const Command& compile) {
  std::set<fs::path> folders;
  for (llvm::StringRef flag : compile) {
    if (flag.consume_front("-I")) folders.emplace(flag.str());
  }
  for (const fs::path header : config.headers) folders.insert(header.parent_path());
  for (const fs::path& source : config.sources) folders.insert(source.parent_path());
  for (const config::Rule& rule : config.rules) {
    if (rule.cppMembers) folders.insert(rule.cppMembers->parent_path());
  }
  Command flags;
  for (const fs::path& folder : folders) {
    // Clang would cut the name at an equals sign.
    if (folder.is_absolute() && folder.native().find('=') == std::string::npos) {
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

}  // namespace

Toolchain resolveToolchain(const Installation& installation, const target::Target& target,
                           const config::Config& config) {
  const SystemLibraries system = findSystemLibraries(installation, target);
  // The configuration file of conda-forge's Clang would put the toolchain's own libraries on the search paths.
  const Command clang = Command{installation.clang(), "--no-default-config", "-Qunused-arguments"} + system.flags;
  const Command userCompileFlags = splitFlags(environmentVariable("CXXFLAGS"));
  const Command userLinkFlags = splitFlags(environmentVariable("LDFLAGS"));

  Toolchain toolchain;
  toolchain.parse = clang + Command{"-std=" + config.standard, "-O2", "-fPIC"} + prefixed("-I", config.includeDirs) +
                    prefixed("-D", config.defines) + packageFlags(installation, config, "--cflags") + userCompileFlags +
                    Command{"-idirafter", installation.includeDir(), "-w"};
  // Clang ties exception tables to their functions, so that lld can drop both, only for a linker this new.
  toolchain.compile = toolchain.parse + Command{"-fno-lto", "-fno-plt", "-ffunction-sections", "-fdata-sections",
                                                "-fbinutils-version=2.36"};

  toolchain.link = clang + userCompileFlags + Command{"-shared", "-fuse-ld=lld"};
  toolchain.libraryFlags = prefixed("-L", config.libraryDirs) + userLinkFlags + prefixed("-l", config.libraries) +
                           packageFlags(installation, config, "--libs") + Command{"-pthread"};
  // A shared library gets no sanitizer runtime unless it asks for one.
  if (usesSanitizer(toolchain.link + userLinkFlags)) toolchain.link.emplace_back("-shared-libsan");

  toolchain.runPath = libraryFolders(toolchain.libraryFlags);
  if (system.runPath) toolchain.runPath.push_back(*system.runPath);

  toolchain.compileIdentity =
      digestValues(toolchain.compile, digestEnvironment({"CXXFLAGS", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"}));
  toolchain.identity = digestValues(toolchain.compileIdentity, toolchain.link, toolchain.libraryFlags,
                                    digestEnvironment({"LDFLAGS", "LIBRARY_PATH"}));
  toolchain.relativeFileFlags = relativeFileFlags(config, toolchain.compile);
  return toolchain;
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
      if (!word.empty()) files.push_back(resolvePath({}, std::exchange(word, "")));
      if (text[i] == '\n') break;
    }
  }
  return files;
}

}  // namespace sunda::driver

#include "config/compile_commands.hpp"

#include <clang/Tooling/JSONCompilationDatabase.h>
#include <fmt/format.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>

#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::config {
namespace {

namespace fs = std::filesystem;
namespace tooling = clang::tooling;
using Kind = CompilerFlag::Kind;

std::unique_ptr<tooling::CompilationDatabase> loadDatabase(const fs::path& file) {
  const auto refusal = [&](std::string_view cause) {
    return InputError(
        fmt::format("{}: {}. Have the library's build write it, as with cmake -DCMAKE_EXPORT_COMPILE_COMMANDS=ON.",
                    displayPath(file), cause));
  };
  const std::optional<std::string> text = tryReadFile(file);
  if (!text) throw refusal("there is no such file");
  // Clang reads it as YAML, and would take a file that was cut short.
  if (auto json = llvm::json::parse(llvm::json::isUTF8(*text) ? *text : llvm::json::fixUTF8(*text)); !json) {
    throw refusal("it is not JSON: " + llvm::toString(json.takeError()));
  }
  std::string problem;
  auto database =
      tooling::JSONCompilationDatabase::loadFromFile(file.string(), problem, tooling::JSONCommandLineSyntax::Gnu);
  if (!database) throw refusal("it is no compilation database: " + llvm::StringRef(problem).rtrim('.').str());
  if (database->getAllFiles().empty()) throw refusal("it lists no source files");
  return tooling::expandResponseFiles(std::move(database), llvm::vfs::createPhysicalFileSystem());
}

Command argumentsOf(const tooling::CompileCommand& command) {
  return {command.CommandLine.begin() + (command.CommandLine.empty() ? 0 : 1), command.CommandLine.end()};
}

/// `-isystem` only hides warnings, and the headers beside a named one are bound either way.
void addIncludeDirs(Config& config, const std::vector<CompilerFlag>& flags) {
  for (const Kind kind : {Kind::IncludeDir, Kind::SystemDir}) {
    for (const CompilerFlag& flag : flags) {
      const fs::path path = flag.value;
      if (flag.kind == kind && fs::is_directory(path) && !llvm::is_contained(config.includeDirs, path)) {
        config.includeDirs.push_back(path);
      }
    }
  }
}

void addDefines(Config& config, const std::vector<CompilerFlag>& flags) {
  const auto isFor = [](std::string_view macro) {
    return [name = macro.substr(0, macro.find_first_of("=("))](std::string_view define) {
      return define.substr(0, define.find_first_of("=(")) == name;
    };
  };
  std::vector<std::string> defines;
  for (const CompilerFlag& flag : flags) {
    if (flag.kind == Kind::Define || flag.kind == Kind::Undefine) std::erase_if(defines, isFor(flag.value));
    if (flag.kind == Kind::Define) defines.push_back(flag.value);
  }
  for (const std::string& define : defines) {
    if (std::ranges::none_of(config.defines, isFor(define))) config.defines.push_back(define);
  }
}

void addOthers(Config& config, const std::vector<CompilerFlag>& flags) {
  const std::vector<CompilerFlag> earlier = config.compileFlags;
  std::optional<std::string> standard;
  for (const CompilerFlag& flag : flags) {
    if (flag.kind == Kind::Standard) {
      standard = flag.value;
    } else if (!llvm::is_contained({Kind::IncludeDir, Kind::SystemDir, Kind::Define}, flag.kind) &&
               !llvm::is_contained(earlier, flag)) {
      config.compileFlags.push_back(flag);
    }
  }
  if (!config.standard) config.standard = standard;
}

}  // namespace

void addCompileCommands(Config& config, const fs::path& file) {
  // A header has no command of its own, so it borrows the nearest source's, as it does in an editor.
  const auto database = tooling::inferMissingCompileCommands(loadDatabase(file));
  for (const std::string& header : config.headers) {
    const std::vector<tooling::CompileCommand> commands =
        database->getCompileCommands(resolvePath(file.parent_path(), header).string());
    if (commands.empty()) continue;
    const std::vector<CompilerFlag> flags =
        meaningfulFlags(argumentsOf(commands.front()), resolvePath(file.parent_path(), commands.front().Directory));
    addIncludeDirs(config, flags);
    addDefines(config, flags);
    addOthers(config, flags);
  }
}

void addLinkCommand(Config& config, const fs::path& file) {
  for (const tooling::CompileCommand& command : loadDatabase(file)->getAllCompileCommands()) {
    const fs::path folder = resolvePath(file.parent_path(), command.Directory);
    Command flags = linkFlags(argumentsOf(command), folder);
    std::erase(flags, resolvePath(folder, command.Filename).string());
    llvm::append_range(config.linkFlags, flags);
  }
}

}  // namespace sunda::config

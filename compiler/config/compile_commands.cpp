#include "config/compile_commands.hpp"

#include <clang/Options/Options.h>
#include <clang/Tooling/JSONCompilationDatabase.h>
#include <fmt/format.h>
#include <llvm/Option/ArgList.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/VirtualFileSystem.h>

#include <algorithm>

#include "config/values.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::config {
namespace {

namespace fs = std::filesystem;
namespace options = clang::options;
namespace tooling = clang::tooling;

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
  // A header has no command of its own, so it borrows the nearest source's, as it does in an editor.
  return tooling::inferMissingCompileCommands(
      tooling::expandResponseFiles(std::move(database), llvm::vfs::createPhysicalFileSystem()));
}

llvm::opt::InputArgList parseFlags(const tooling::CompileCommand& command) {
  std::vector<const char*> words;
  for (const std::string& word : command.CommandLine) words.push_back(word.c_str());
  unsigned missingIndex = 0;
  unsigned missingCount = 0;
  return clang::getDriverOptTable().ParseArgs(words, missingIndex, missingCount,
                                              llvm::opt::Visibility(options::ClangOption));
}

void addIncludeDirs(Config& config, const llvm::opt::ArgList& flags, const fs::path& folder) {
  for (const options::ID kind : {options::OPT_iquote, options::OPT_I, options::OPT_isystem, options::OPT_idirafter}) {
    for (const std::string& name : flags.getAllArgValues(kind)) {
      const fs::path path = resolvePath(folder, name);
      if (fs::is_directory(path) && !llvm::is_contained(config.includeDirs, path)) config.includeDirs.push_back(path);
    }
  }
}

void addDefines(Config& config, const llvm::opt::ArgList& flags) {
  const auto isFor = [](std::string_view macro) {
    return [name = macro.substr(0, macro.find_first_of("=("))](std::string_view define) {
      return define.substr(0, define.find_first_of("=(")) == name;
    };
  };
  std::vector<std::string> defines;
  for (const llvm::opt::Arg* flag : flags.filtered(options::OPT_D, options::OPT_U)) {
    std::erase_if(defines, isFor(flag->getValue()));
    if (flag->getOption().matches(options::OPT_D)) defines.emplace_back(flag->getValue());
  }
  for (const std::string& define : defines) {
    if (std::ranges::none_of(config.defines, isFor(define))) config.defines.push_back(define);
  }
}

}  // namespace

void addCompileCommands(Config& config, const fs::path& file, bool keepStandard) {
  const auto database = loadDatabase(file);
  for (const std::string& header : config.headers) {
    const std::vector<tooling::CompileCommand> commands =
        database->getCompileCommands(resolvePath(file.parent_path(), header).string());
    if (commands.empty()) continue;
    const llvm::opt::InputArgList flags = parseFlags(commands.front());
    addIncludeDirs(config, flags, resolvePath(file.parent_path(), commands.front().Directory));
    addDefines(config, flags);
    const std::string standard = flags.getLastArgValue(options::OPT_std_EQ).str();
    if (!keepStandard && !checkStandard(standard)) {
      config.standard = standard;
      keepStandard = true;
    }
  }
}

}  // namespace sunda::config

#include "driver/javac.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "config/java_libraries.hpp"
#include "config/manifest.hpp"
#include "driver/folders.hpp"
#include "driver/javacpp/natives.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largeSources = 1 << 20;
constexpr const char* javacFlags = "-encoding UTF-8 -parameters -proc:none -implicit:none -nowarn -Xmaxerrs 10";

std::string argumentFile(const Command& arguments) {
  std::string text;
  for (const std::string& argument : arguments) {
    text += '"';
    for (const char c : argument) {
      if (c == '"' || c == '\\' || c == '\n') text += '\\';
      text += c == '\n' ? 'n' : c;
    }
    text += "\"\n";
  }
  return text;
}

/// `file:line` of a line of Java, if a hand-written file has it.
std::optional<std::string> findHandWritten(const config::Config& config, llvm::StringRef code) {
  if (code.empty()) return std::nullopt;
  for (const fs::path& file : handWrittenFiles(config)) {
    const std::string text = readFile(file);
    unsigned number = 0;
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
      ++number;
      if (line.trim() == code) return fmt::format("{}:{}", displayPath(file), number);
    }
  }
  return std::nullopt;
}

/// Most of a small compilation is the JVM loading javac's classes, so the installation has an archive of them.
Command jvmFlags(const Installation& installation, std::size_t sourceBytes) {
  Command flags =
      splitFlags("-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-Xss16m -J-Xlog:disable") +
      Command{"-J-XX:SharedArchiveFile=" + installation.javacArchive().string()};
  if (sourceBytes <= largeSources) return flags;
  // These cost a short run more than they save, and take a quarter off a long one.
  return flags + splitFlags(
                     "-J-XX:C1MaxInlineSize=70 -J-XX:C1InlineStackLimit=20 -J-XX:InitialRAMPercentage=3 "
                     "-J-XX:+UseTransparentHugePages");
}

}  // namespace

std::string identifyJavac(const Installation& installation) {
  return digestValues(installation.javac(), javacFlags, digestFile(installation.runtimeJar()));
}

FileTree runJavac(const Context& context, const FileTree& sources, const FileTree& classes, int release) {
  const fs::path sourceFolder = context.cache.scratchPath("java");
  const fs::path classFolder = context.cache.scratchPath("classes");
  const fs::path keptFolder = context.cache.scratchPath("kept-classes");
  for (const auto& [path, bytes] : classes) writeFile(keptFolder / path, bytes);
  std::string classPath =
      context.installation.runtimeJar().string() + (classes.empty() ? "" : ":" + keptFolder.string());
  for (const auto& ancestor : context.config.ancestors) classPath += ":" + ancestor->jar.string();
  for (const fs::path& entry : classPathOfCarried(context)) classPath += ":" + entry.string();
  for (const fs::path& jar : config::javaLibraries(context.config)) classPath += ":" + jar.string();
  Command arguments = Command{"--release", std::to_string(release), "-d", classFolder, "--class-path", classPath} +
                      splitFlags(javacFlags);
  std::size_t sourceBytes = 0;
  for (const auto& [path, text] : sources) {
    sourceBytes += text.size();
    writeFile(sourceFolder / path, text);
    arguments.push_back(sourceFolder / path);
  }
  const fs::path argumentsPath = context.cache.scratchPath("javac-arguments");
  writeFile(argumentsPath, argumentFile(arguments));

  // In any other locale the JVM cannot name files beyond ASCII.
  const ProcessResult result = runProcess(
      Command{context.installation.javac(), "@" + argumentsPath.string()} + jvmFlags(context.installation, sourceBytes),
      {"LC_ALL=C.UTF-8"});
  if (result.status != 0) throw JavacError(result.output + result.errors);
  FileTree made;
  fs::create_directories(classFolder);
  for (const fs::path& file : filesUnder(classFolder)) made[file.lexically_relative(classFolder)] = readFile(file);
  return made;
}

std::vector<fs::path> handWrittenFiles(const config::Config& config) {
  std::vector<fs::path> files = config.javaSources;
  std::erase_if(files, config::isJavaLibrary);
  if (config.globalMembers) files.push_back(*config.globalMembers);
  if (config.presetMembers) files.push_back(*config.presetMembers);
  for (const config::Rule& rule : config.rules) {
    if (rule.javaMembers) files.push_back(*rule.javaMembers);
  }
  return files;
}

void reportFailure(const Context& context, const JavacError& error) {
  const std::string messages = error.what();
  if (!tellsOfFullDisk(messages)) context.cache.keepScratch();
  // javac follows each error with the line that it is about.
  const auto [first, rest] = llvm::StringRef(messages).split(": error: ").second.split('\n');
  if (const auto place = findHandWritten(context.config, rest.split('\n').first.trim())) {
    throw InputError(fmt::format("{}: {}. javac says:\n{}Correct the file.", *place, first.str(), messages));
  }
  throw InputError(fmt::format(
      "the generated Java does not compile:\n{}Check the java-members files and renames, if there are any. Otherwise "
      "this is a fault in Sunda: leave the declaration out with a skip rule.",
      messages));
}

}  // namespace sunda::driver

#include "driver/javac.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

#include "driver/folders.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t largeSources = 4 << 20;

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

/// Most of a small compilation is the JVM loading javac's classes, so the first run archives them for the rest.
ProcessResult runJavac(const Context& context, const fs::path& arguments, std::size_t sourceBytes) {
  const fs::path javac = context.installation.javac();
  const std::string key = digestValues("javac classes", javac);
  const std::optional<Cache::Entry> cached = context.cache.find(key);
  const fs::path archive = cached ? cached->file : context.cache.scratchPath("javac.jsa");
  const std::string useArchive =
      (cached ? "-J-XX:SharedArchiveFile=" : "-J-XX:ArchiveClassesAtExit=") + archive.string();

  Command command = {javac,       "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC",    "-J-XX:-UsePerfData",
                     "-J-Xss16m", "-J-Xlog:disable",           "@" + arguments.string()};
  // These cost a short run more than they save, and take a seventh off a long one.
  if (sourceBytes > largeSources) {
    command = command + splitFlags(
                            "-J-XX:C1MaxInlineSize=70 -J-XX:C1InlineStackLimit=20 -J-XX:InitialRAMPercentage=6 "
                            "-J-XX:+UseTransparentHugePages");
  }
  // In any other locale the JVM cannot name files beyond ASCII.
  const std::vector<std::string> locale = {"LC_ALL=C.UTF-8"};
  ProcessResult result = runProcess(command + Command{useArchive}, locale);
  // The JVM fails if the archive does not fit on the disk, though the build can do without it.
  if (result.status != 0 && result.errors.find(": error: ") == std::string::npos) return runProcess(command, locale);
  if (!cached && result.status == 0 && fs::exists(archive)) context.cache.store(key, archive, {});
  return result;
}

std::vector<fs::path> handWrittenFiles(const config::Config& config) {
  std::vector<fs::path> files = config.javaSources;
  if (config.globalMembers) files.push_back(*config.globalMembers);
  if (config.presetMembers) files.push_back(*config.presetMembers);
  for (const config::Rule& rule : config.rules) {
    if (rule.javaMembers) files.push_back(*rule.javaMembers);
  }
  return files;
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

[[noreturn]] void reportFailure(const Context& context, const std::string& messages) {
  if (!tellsOfFullDisk(messages)) context.cache.keepScratch();
  // javac follows each error with the line that it is about.
  const auto [error, rest] = llvm::StringRef(messages).split(": error: ").second.split('\n');
  if (const auto place = findHandWritten(context.config, rest.split('\n').first.trim())) {
    throw InputError(fmt::format("{}: {}. javac says:\n{}Correct the file.", *place, error.str(), messages));
  }
  throw InputError(fmt::format(
      "the generated Java does not compile:\n{}Check the java-members files and renames, if there are any. Otherwise "
      "this is a fault in Sunda: leave the declaration out with a skip rule.",
      messages));
}

FileTree compileClasses(const Context& context, const FileTree& sources, const Command& flags) {
  const fs::path sourceFolder = context.cache.scratchPath("java");
  const fs::path classFolder = context.cache.scratchPath("classes");
  Command arguments = Command{"-d", classFolder, "--class-path", context.installation.runtimeJar()} + flags;
  std::size_t sourceBytes = 0;
  for (const auto& [path, text] : sources) {
    sourceBytes += text.size();
    writeFile(sourceFolder / path, text);
    arguments.push_back(sourceFolder / path);
  }
  const fs::path argumentsPath = context.cache.scratchPath("javac-arguments");
  ProcessResult result;
  // Generated code is Java 17. What is written by hand may need more, and the jar then does too.
  for (const char* release : {"17", "21", "25"}) {
    writeFile(argumentsPath, argumentFile(Command{"--release", release} + arguments));
    result = runJavac(context, argumentsPath, sourceBytes);
    if (result.status == 0 || handWrittenFiles(context.config).empty()) break;
  }
  if (result.status != 0) reportFailure(context, result.output + result.errors);
  FileTree classes;
  for (const fs::path& file : filesUnder(classFolder)) classes[file.lexically_relative(classFolder)] = readFile(file);
  return classes;
}

}  // namespace

std::optional<JarPart> compileJava(const Context& context, const FileTree& sources) {
  if (sources.empty()) return std::nullopt;
  const Command flags = splitFlags("-encoding UTF-8 -parameters -proc:none -implicit:none -nowarn -Xmaxerrs 10");
  std::vector<std::string> digests;
  for (const auto& [path, text] : sources) digests.push_back(digestValues(path, text));
  const std::string key = digestValues("zipped classes", context.installation.javac(), flags, digests,
                                       digestFile(context.installation.runtimeJar()), largestCompressedClass);
  if (const auto cached = context.cache.find(key)) return cached->file;

  context.progress("Compiling the Java");
  const JarPart part = context.cache.scratchPath("classes.zip");
  writePart(part, compileClasses(context, sources, flags));
  return context.cache.store(key, part, {}).file;
}

}  // namespace sunda::driver

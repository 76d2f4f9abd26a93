#include "driver/sources.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>

#include "driver/inherit/imports.hpp"
#include "driver/judge/compiler.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"
#include "support/files.hpp"
#include "support/threads.hpp"

namespace sunda::driver {
namespace {

namespace fs = std::filesystem;

Command commandFor(const Toolchain& toolchain, const fs::path& source) {
  Command command = toolchain.compile;
  const bool isC = source.extension() == ".c";
  if (isC) std::erase_if(command, [](const std::string& flag) { return flag.starts_with("-std="); });
  return command + Command{"-x", isC ? "c" : "c++", "-c", source};
}

std::string identify(const Toolchain& toolchain, const fs::path& source, const Command& flags) {
  return digestValues(toolchain.compileIdentity, toolchain.folders.marked(source), toolchain.folders.allMarked(flags));
}

/// With Clang's own program.
fs::path compilePlainly(const Context& context, const fs::path& source, const Command& flags) {
  const std::string key = digestValues("source", identify(context.toolchain, source, flags));
  if (const auto cached = context.cache.find(key)) return cached->file;

  const fs::path object = context.cache.scratchPath("source.o");
  const fs::path dependencies = context.cache.scratchPath("source.d");
  const ProcessResult result = runProcess(commandFor(context.toolchain, source) + flags +
                                          Command{"-o", object, "-MD", "-MT", "object", "-MF", dependencies});
  if (result.status != 0) {
    throw InputError(fmt::format("{} does not compile:\n{}Correct it, or add the include folders and macros it needs.",
                                 displayPath(source), result.errors));
  }
  return context.cache.store(key, object, readDependencyFile(dependencies)).file;
}

/// With the worker, so that it gets the same guards as the headers' inline code.
fs::path compileUsersSource(const Context& context, const fs::path& source) {
  if (!fs::is_regular_file(source)) {
    throw InputError(fmt::format("{}: there is no such source file. Check the path.", displayPath(source)));
  }
  const Command flags = context.toolchain.usersCodeFlags + Command{"-fexceptions"};
  const std::vector<std::string> inherited = inheritedSymbols(context.config);
  const std::string key = digestValues("guarded source", identify(context.toolchain, source, flags), inherited,
                                       digestFile(context.installation.worker()));
  if (const auto cached = context.cache.find(key)) return cached->file;

  context.progress(fmt::format("Compiling {}", source.filename().string()));
  const Job job{.command = commandFor(context.toolchain, source) + flags,
                .isSourceFile = true,
                .hasSources = true,
                .inherited = inherited};
  const Outcome outcome = runWorker(context, job);
  // Clang's own program tells of errors in full.
  if (!outcome.firstError.empty()) return compilePlainly(context, source, flags);
  return context.cache.storeBytes(key, outcome.object, outcome.inputs).file;
}

}  // namespace

std::vector<fs::path> compileSources(const Context& context) {
  const std::vector<fs::path>& sources = context.config.sources;
  std::vector<fs::path> objects(sources.size());
  runInParallel(sources.size(), [&](std::size_t i) { objects[i] = compileUsersSource(context, sources[i]); });
  return objects;
}

std::vector<fs::path> compileGlue(const Context& context) {
  std::vector<fs::path> objects;
  const fs::path glue = context.installation.glueDir();
  // The two halves of `linux-arm64` name the folders for its system and its processor.
  const auto [system, processor] = llvm::StringRef(context.target.name).split('-');
  for (const fs::path& folder : {glue, glue / system.str(), glue / processor.str()}) {
    for (const fs::path& source : entriesOf(folder)) {
      if (source.extension() == ".cpp") objects.push_back(compilePlainly(context, source, {}));
    }
  }
  return objects;
}

}  // namespace sunda::driver

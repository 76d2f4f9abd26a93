#include "driver/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "driver/judge/compiler.hpp"
#include "support/archive.hpp"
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

/// With Clang's own program.
fs::path compilePlainly(const Context& context, const fs::path& source, const Command& flags) {
  const std::string key = digestValues("source", context.toolchain.identity, source, flags);
  if (const auto cached = context.cache.find(key)) return cached->file;

  context.progress(fmt::format("Compiling {}", source.filename().string()));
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
  const std::string key = digestValues("guarded source", context.toolchain.identity,
                                       digestFile(context.installation.worker()), source, flags);
  if (const auto cached = context.cache.find(key)) return cached->file;

  context.progress(fmt::format("Compiling {}", source.filename().string()));
  const Job job{.command = commandFor(context.toolchain, source) + flags, .isSourceFile = true, .hasSources = true};
  Outcome outcome;
  if (const auto file = runWorker(context, job, outcome.firstError))
    outcome = archive::unpack<Outcome>(readFile(*file));
  // Clang's own program tells of errors in full.
  if (!outcome.firstError.empty()) return compilePlainly(context, source, flags);
  return context.cache.storeBytes(key, outcome.object, outcome.inputs).file;
}

}  // namespace

std::vector<fs::path> compileSources(const Context& context) {
  std::vector<fs::path> sources = context.config.sources;
  if (const fs::path glue = context.installation.glueDir(); fs::exists(glue)) {
    std::ranges::copy(filesUnder(glue), std::back_inserter(sources));
  }
  std::vector<fs::path> objects(sources.size());
  runInParallel(sources.size(), [&](std::size_t i) {
    const bool isUsers = i < context.config.sources.size();
    objects[i] = isUsers ? compileUsersSource(context, sources[i]) : compilePlainly(context, sources[i], {});
  });
  return objects;
}

}  // namespace sunda::driver

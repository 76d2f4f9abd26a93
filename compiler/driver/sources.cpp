#include "driver/sources.hpp"

#include <fmt/format.h>

#include <algorithm>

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

fs::path compileSource(const Context& context, const fs::path& source, const Command& flags) {
  if (!fs::is_regular_file(source)) {
    throw InputError(fmt::format("{}: there is no such source file. Check the path.", displayPath(source)));
  }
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

}  // namespace

std::vector<fs::path> compileSources(const Context& context) {
  std::vector<fs::path> sources = context.config.sources;
  if (const fs::path glue = context.installation.glueDir(); fs::exists(glue)) {
    std::ranges::copy(filesUnder(glue), std::back_inserter(sources));
  }
  std::vector<fs::path> objects(sources.size());
  runInParallel(sources.size(), [&](std::size_t i) {
    const bool isUsers = i < context.config.sources.size();
    objects[i] = compileSource(context, sources[i], isUsers ? context.toolchain.relativeFileFlags : Command{});
  });
  return objects;
}

}  // namespace sunda::driver

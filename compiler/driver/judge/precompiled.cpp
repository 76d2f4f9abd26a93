#include "driver/judge/precompiled.hpp"

#include <fmt/format.h>

#include "driver/judge/compiler.hpp"
#include "support/digest.hpp"
#include "support/error.hpp"

namespace sunda::driver {
namespace {

/// Precompiles more text on top of what `headers` has. Returns the error, if there is one.
std::string addLayer(const Context& context, const std::string& text, Precompiled& headers) {
  const Toolchain& toolchain = context.toolchain;
  headers.setting = digestValues(headers.setting, toolchain.folders.marked(text));
  // A layer holds offsets into the very file that it was made on, and the paths of this copy of the project.
  const std::string below = headers.files.empty() ? "" : digestFile(headers.files.back());
  const std::string key = digestValues("header", headers.setting, below, toolchain.folders.paths());
  std::optional<Cache::Entry> layer = context.cache.find(key);
  if (!layer) {
    context.progress("Precompiling the headers");
    const Job job{.command = toolchain.compile + toolchain.usersCodeFlags,
                  .precompiled = headers.files,
                  .precompilesTo = context.cache.scratchPath("headers.pch"),
                  .parts = {{.text = text}}};
    const Outcome outcome = runWorker(context, job);
    if (!outcome.firstError.empty()) return outcome.firstError;
    layer = context.cache.store(key, job.precompilesTo, outcome.inputs);
  }
  headers.files.push_back(layer->file);
  headers.identity = digestValues(headers.identity, headers.setting, layer->inputs);
  return {};
}

}  // namespace

Precompiled precompile(const Context& context, const Includes& includes) {
  const Toolchain& toolchain = context.toolchain;
  Precompiled result{.setting = digestValues(digestFile(context.installation.worker()), toolchain.compileIdentity,
                                             toolchain.folders.allMarked(toolchain.usersCodeFlags))};
  std::string error = includes.prelude.empty() ? "" : addLayer(context, includes.prelude, result);
  if (error.empty()) error = addLayer(context, includes.headers + "\n#include <sunda/thunk.hpp>", result);
  if (error.empty()) return result;
  // A prelude's templates are instantiated at its end, where they may lack what the headers go on to declare.
  if (!includes.prelude.empty()) return precompile(context, {.headers = includes.headers});
  throw InputError(fmt::format(
      "the headers cannot be precompiled: {}. Check that they compile before <sunda/thunk.hpp> with these flags.",
      error));
}

}  // namespace sunda::driver

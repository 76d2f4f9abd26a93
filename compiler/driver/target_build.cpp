#include "driver/target_build.hpp"

#include "driver/headers.hpp"
#include "driver/inherit/bound_headers.hpp"
#include "driver/javacpp/natives.hpp"
#include "driver/layouts.hpp"
#include "driver/platform/platform.hpp"
#include "driver/string_abi.hpp"

namespace sunda::driver {

TargetBuild::TargetBuild(config::Config settings, const target::Target& target, std::string label,
                         const Installation& installation, const Progress& common)
    : config(std::move(settings)),
      target(target),
      label(std::move(label)),
      toolchain(resolveToolchain(installation, target, config)),
      cache(Cache::defaultFolder(), toolchain.folders),
      commonProgress(common),
      progress([this](const std::string& status) { commonProgress(this->label + status); }),
      context{config, target, installation, toolchain, cache, progress} {}

NativeBuild::NativeBuild(const Context& given)
    : libraries_(given),
      toolchain_(withStringsOf(libraries_, given, warnings_)),
      context_{given.config, given.target, given.installation, toolchain_, given.cache, given.progress},
      linker_(context_, libraries_) {
  context_.progress("Reading the headers");
  api = readWithNatives(context_, natives, [&](api::natives::Natives* wanted) {
    return readHeaders(context_, [&](std::string_view symbol) { return linker_.defines(symbol); }, wanted);
  });
  const auto hasMethods = [](const api::natives::Class& each) { return !each.methods.empty(); };
  if (natives.areWholeApi && std::ranges::none_of(natives.classes, hasMethods)) {
    warnings_.push_back("no native method gets a body for " + context_.target.name +
                        ". Give its class a @Platform that includes that platform.");
  }
  libraries_.platform().requireSameCompiler(context_, libraries_, api);
  requireSameLayouts(context_, libraries_, api.layouts);
  warnOfChangedHeaders(context_.config, api, warnings_);
}

ThunkJudge& NativeBuild::startJudge() {
  return judge_ ? *judge_ : judge_.emplace(context_, Includes{api.prelude, api.includes}, linker_);
}

}  // namespace sunda::driver

#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "api/api.hpp"
#include "api/natives.hpp"
#include "driver/context.hpp"
#include "driver/judge/judge.hpp"
#include "driver/link/linker.hpp"

namespace sunda::driver {

/// What one of a jar's targets is built with. Its context points into it, so it stays where it is.
struct TargetBuild {
  /// `settings` are that target's own.
  TargetBuild(config::Config settings, const target::Target& target, std::string label,
              const Installation& installation, const Progress& common);

  /// For the steps that serve all targets, whose progress has no label.
  Context commonContext() { return {config, target, context.installation, toolchain, cache, commonProgress}; }

  const config::Config config;
  const target::Target& target;
  const std::string label;  ///< What its messages start with.
  const Toolchain toolchain;
  Cache cache;
  const Progress& commonProgress;
  const Progress progress;
  const Context context;
};

/// One target's way from the headers to its native library.
class NativeBuild {
 public:
  /// Compiles the user's sources, and reads the headers.
  explicit NativeBuild(const Context& given);
  NativeBuild(const NativeBuild&) = delete;
  NativeBuild& operator=(const NativeBuild&) = delete;
  ~NativeBuild() = default;

  /// Starts to precompile the headers, which otherwise waits for the first thunks.
  ThunkJudge& startJudge();
  std::vector<api::Verdict> operator()(std::span<const api::Thunk> thunks) { return startJudge()(thunks); }
  Linker::Linked link(const std::string& table) { return linker_.link(table, warnings_, api.typeInfos); }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

  api::Api api;
  api::natives::Natives natives;

 private:
  std::vector<std::string> warnings_;
  Libraries libraries_;
  Toolchain toolchain_;
  Context context_;
  Linker linker_;
  std::optional<ThunkJudge> judge_;
};

}  // namespace sunda::driver

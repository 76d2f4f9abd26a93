#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "api/api.hpp"
#include "api/natives.hpp"
#include "api/products.hpp"
#include "config/config.hpp"
#include "config/manifest.hpp"
#include "target/target.hpp"

namespace sunda {

/// Compiles thunks and returns a verdict for each. The library may use those of every call.
using Judge = std::function<std::vector<api::Verdict>(std::span<const api::Thunk>)>;

/// Takes the result of a phase, as text for people to read, with a name for its file.
using Dump = std::function<void(std::string_view file, const std::string& text)>;

/// Takes a warning that cannot wait for the end of the build. It is among the products' too.
using Alert = std::function<void(const std::string&)>;

/// What the generator needs for one of a jar's targets.
struct TargetInput {
  api::Api& api;  ///< Its integers are widened to those of the other targets.
  const config::Config& config;
  const target::Target& target;
  Judge judge;
  Dump dump = nullptr;
  const api::natives::Natives* natives = nullptr;  ///< The `native` methods to give bodies, if any.
};

struct Generation : api::Products {
  /// For the manifest: the classes, and what each target's types became.
  config::manifest::Java classes;
  std::vector<config::manifest::Types> types;
};

/// Plans each target's binding, has its thunks judged, and prints its table, and one set of Java classes for the
/// survivors of all. Where two targets want one name for different things, the earlier has it.
Generation generate(std::span<const TargetInput> inputs, const Alert& alert = nullptr);

/// Enough of a binding for javac to tell what the types in its hand-written members are.
struct Outline {
  std::vector<api::SourceFile> java;            ///< Its classes have no other members.
  std::map<std::string, std::string> cppTypes;  ///< By the classes' binary names.
};

Outline outline(api::Api api, const config::Config& config, const target::Target& target);

}  // namespace sunda

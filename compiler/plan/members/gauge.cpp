#include "plan/members/gauge.hpp"

#include <fmt/format.h>

#include "binding/java/steps.hpp"
#include "config/values.hpp"
#include "plan/phases.hpp"
#include "support/error.hpp"

namespace sunda::plan {
namespace {

constexpr java::Step kWatch{java::RuntimeClass{"Gauges"}, "watch"};

cpp::Thunk gaugeThunk(const std::string& name) {
  const std::string qualified = name.starts_with("::") ? name : "::" + name;
  return {
      "gauge", 0, cpp::code("sunda::readGauge([] {{ return {}(); }})", qualified), {"gauge.hpp"}};
}

}  // namespace

void addGauge(Assembly& assembly) {
  const std::optional<std::string>& name = assembly.config.gauge;
  if (!name) return;
  const java::Expr watch =
      kWatch(java::kLibrary, binding::Slot(gaugeThunk(*name)), java::text(*name));
  assembly.binding.classes.at(assembly.binding.preset).initializer.emplace_back(watch);
  for (const api::Record* record : assembly.context.selection.records)
    assembly.classOf(*record).initializer.emplace_back(watch);
}

void requireGauge(const config::Config& config, const binding::Verdicts& verdicts) {
  if (!config.gauge) return;
  const api::Verdict& verdict = verdicts.at(gaugeThunk(*config.gauge).id());
  if (verdict.status == api::Verdict::Status::Built) return;
  throw InputError(fmt::format(
      "{}the gauge '{}' must be a function of the headers that takes no arguments and returns a "
      "number of bytes. A call of it {}",
      config::placePrefix(config, *config.gauge), *config.gauge, verdict.reason));
}

}  // namespace sunda::plan

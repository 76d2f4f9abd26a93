#include "generate.hpp"

#include <algorithm>
#include <deque>

#include "emit/dump.hpp"
#include "emit/emit.hpp"
#include "emit/thunks.hpp"
#include "plan/phases.hpp"
#include "profile/profile.hpp"
#include "support/error.hpp"
#include "target/labels.hpp"

namespace sunda {
namespace {

using Bindings = std::vector<binding::Binding>;

const api::natives::Natives noNatives;

/// The phases that one target's headers and rules alone decide.
class Planner {
 public:
  Planner(const TargetInput& input, std::string label)
      : input_(input),
        label_(std::move(label)),
        natives_(input.natives != nullptr ? *input.natives : noNatives),
        rules_(input.config.rules, input.api),
        inheritance_(input.config, input.api),
        declarations_(input.api, rules_, inheritance_),
        generated_(natives_.areWholeApi ? binding::Selection() : plan::select(declarations_, input.config)),
        selection_(plan::withDeclaredClasses(generated_, natives_)),
        sources_(plan::readJavaSources(input.config)) {
    if (input.dump) input.dump("1-selection.txt", emit::dump(selection_));
  }

  [[nodiscard]] binding::Names name(plan::Namesakes namesakes, const binding::Precedents& precedents) const {
    binding::Names names = target::withLabel(
        label_, [&] { return plan::name(declarations_, generated_, input_.config, sources_, namesakes, precedents); });
    plan::nameDeclaredClasses(names, natives_);
    return names;
  }

  [[nodiscard]] binding::Hierarchy hierarchy(const binding::Names& names, const binding::Superclasses& agreed) const {
    return plan::planHierarchy(declarations_, selection_, names,
                               plan::withDeclaredSuperclasses(agreed, names, natives_));
  }

  [[nodiscard]] binding::Binding candidates(const binding::Names& names, const binding::Superclasses& agreed) {
    names_ = names;
    if (input_.dump) input_.dump("2-names.txt", emit::dump(names, selection_));
    const binding::Hierarchy& classes = hierarchy_ = hierarchy(names, agreed);
    if (input_.dump) input_.dump("3-hierarchy.txt", emit::dump(classes, selection_));
    const types::Context context(declarations_, selection_, names, classes);
    return target::withLabel(label_, [&] { return plan::planMembers(context, input_.config, sources_, natives_); });
  }

  /// `latest` are the candidates that it made last.
  config::manifest::Types describe(const binding::Binding& latest, config::manifest::Java& java) const {
    return plan::describeTypes(declarations_, generated_, names_, hierarchy_, latest, input_.config, java);
  }

 private:
  const TargetInput& input_;
  std::string label_;
  const api::natives::Natives& natives_;
  rules::Rules rules_;
  types::Inheritance inheritance_;
  types::Declarations declarations_;
  binding::Selection generated_;
  binding::Selection selection_;  ///< With the hand-written classes too.
  std::vector<plan::JavaSource> sources_;
  binding::Names names_;
  binding::Hierarchy hierarchy_;
};

/// Each target keeps to the names of those before it, and all agree on the superclasses.
Bindings planWith(plan::Namesakes namesakes, std::deque<Planner>& planners, std::span<const TargetInput> inputs) {
  std::vector<binding::Names> names;
  std::vector<binding::Hierarchy> hierarchies;
  for (const Planner& planner : planners) {
    names.push_back(planner.name(namesakes, names.empty() ? binding::Precedents() : names.back().precedents));
    hierarchies.push_back(planner.hierarchy(names.back(), {}));
  }
  const std::vector<binding::Superclasses> agreed = plan::agreeSuperclasses(names, hierarchies);
  Bindings all;
  for (std::size_t i = 0; i < planners.size(); ++i) {
    binding::Binding candidates = planners[i].candidates(names[i], agreed[i]);
    binding::Precedents precedents{.suffix = plan::suffixOf(inputs[i].target.name)};
    if (i > 0) precedents.names = names[i - 1].precedents.names;
    while (plan::tightenPrecedents(candidates, all, precedents))
      candidates = planners[i].candidates(planners[i].name(namesakes, precedents), agreed[i]);
    all.push_back(std::move(candidates));
  }
  return all;
}

Bindings planCandidates(std::span<const TargetInput> inputs, Generation& generation) {
  std::vector<api::Api*> apis;
  for (const TargetInput& input : inputs) apis.push_back(&input.api);
  if (apis.size() > 1) plan::alignApis(apis);
  std::deque<Planner> planners;
  for (const TargetInput& input : inputs) {
    const std::string label = target::labelOf(input.target.name, inputs.size());
    target::withLabel(label, [&] {
      plan::adoptInherited(input.api, input.config);
      planners.emplace_back(input, label);
    });
  }
  // Whether a name does harm shows only once the callbacks have their classes too. It seldom does.
  Bindings candidates = planWith(plan::Namesakes::Keep, planners, inputs);
  if (std::ranges::any_of(candidates, plan::hidesPackage))
    candidates = planWith(plan::Namesakes::Rename, planners, inputs);
  for (std::size_t i = 0; i < planners.size(); ++i)
    generation.types.push_back(planners[i].describe(candidates[i], generation.classes));
  return candidates;
}

binding::Verdicts judgeAll(const std::vector<cpp::Thunk>& thunks, const TargetInput& input) {
  const std::vector<api::Thunk> printed = emit::printThunks(thunks);
  const std::vector<api::Verdict> given = input.judge(printed);
  if (input.dump) input.dump("6-thunks.txt", emit::dump(printed, given));
  binding::Verdicts verdicts;
  for (std::size_t i = 0; i < thunks.size(); ++i) verdicts.emplace(thunks[i].id(), given.at(i));
  plan::requireGauge(input.config, verdicts);
  return verdicts;
}

/// Hand-written methods are a small part of a preset, so one that can have no body only stays `native`.
void checkNatives(binding::Binding& binding, const config::Config& config) {
  try {
    plan::requireNatives(binding);
  } catch (const InputError& error) {
    if (!profile::isUsedBy(config)) throw;
    binding.warnings.emplace_back(error.what());
  }
}

/// With JavaCPP's profile, each target is planned by its resolved settings, which `resolved` then holds.
std::vector<TargetInput> withProfile(std::span<const TargetInput> inputs, std::deque<config::Config>& resolved) {
  std::vector<TargetInput> all;
  for (const auto& [api, config, target, judge, dump, natives] : inputs) {
    const bool hasProfile = profile::isUsedBy(config);
    all.push_back({api, hasProfile ? resolved.emplace_back(profile::resolve(api, config)) : config, target, judge, dump,
                   natives});
  }
  return all;
}

}  // namespace

Outline outline(api::Api api, const config::Config& config, const target::Target& target) {
  const TargetInput input{.api = api, .config = config, .target = target};
  std::deque<config::Config> resolved;
  Generation unused;
  const std::vector<TargetInput> inputs = withProfile({&input, 1}, resolved);
  binding::Binding classes = std::move(planCandidates(inputs, unused).front());
  Outline result{.cppTypes = plan::reduceToOutline(classes)};
  result.java = emit::print(classes, {}, {}).java;
  return result;
}

Generation generate(std::span<const TargetInput> given, const Alert& alert) {
  std::deque<config::Config> resolved;
  const std::vector<TargetInput> inputs = withProfile(given, resolved);
  Generation products;
  Bindings bindings = planCandidates(inputs, products);
  std::vector<std::string> platforms;
  std::vector<binding::Verdicts> verdicts;
  std::vector<std::string> warnings;
  binding::SlotLayout layout;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const TargetInput& input = inputs[i];
    const std::string label = target::labelOf(platforms.emplace_back(input.target.name), inputs.size());
    layout = plan::layOutSlots(bindings[i]);
    if (input.dump) input.dump("4-candidates.txt", emit::dump(bindings[i], layout));
    if (input.dump) input.dump("5-slots.txt", emit::dump(layout));
    if (const std::optional<std::string> warning = plan::explainGrowth(input.api, bindings[i], layout)) {
      warnings.push_back(label + *warning);
      if (alert) alert(warnings.back());
    }
    target::withLabel(label, [&] {
      verdicts.push_back(judgeAll(layout.thunks, input));
      bindings[i] = plan::settle(std::move(bindings[i]), verdicts.back(), std::span(bindings).first(i),
                                 plan::suffixOf(input.target.name));
      checkNatives(bindings[i], input.config);
    });
  }

  std::optional<binding::Binding> merged;
  if (inputs.size() > 1) merged = plan::merge(bindings, platforms, layout);
  binding::Binding& classes = merged ? *merged : bindings.front();
  plan::describeClasses(classes, products.classes);
  plan::splitGlobalClass(classes);
  classes.warnings.insert(classes.warnings.end(), warnings.begin(), warnings.end());

  std::vector<emit::TargetTable> tables;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].dump) inputs[i].dump("7-binding.txt", emit::dump(bindings[i], layout));
    tables.push_back({inputs[i].target, plan::fillTable(bindings[i], layout, verdicts[i])});
  }
  static_cast<api::Products&>(products) = emit::print(classes, layout, tables);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (inputs[i].dump) inputs[i].dump("8-table.txt", products.libraries[i].table);
  }
  return products;
}

}  // namespace sunda

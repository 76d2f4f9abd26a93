#include "generate.hpp"

#include "emit/dump.hpp"
#include "emit/emit.hpp"
#include "emit/thunks.hpp"
#include "plan/phases.hpp"

namespace sunda {
namespace {

/// The phases that the headers and the rules alone decide.
binding::Binding planCandidates(const api::Api& api, const config::Config& config, const Dump& dump) {
  rules::Rules rules(config.rules, api);
  const types::Declarations declarations(api, rules);
  const binding::Selection selection = plan::select(declarations);
  if (dump) dump("1-selection.txt", emit::dump(selection));
  const std::vector<plan::JavaSource> sources = plan::readJavaSources(config);

  const auto planWith = [&](plan::Namesakes namesakes) {
    const binding::Names names = plan::name(declarations, selection, config, sources, namesakes);
    if (dump) dump("2-names.txt", emit::dump(names, selection));
    const binding::Hierarchy hierarchy = plan::planHierarchy(declarations, selection, names);
    if (dump) dump("3-hierarchy.txt", emit::dump(hierarchy, selection));
    return plan::planMembers(types::Context(declarations, selection, names, hierarchy), config, sources);
  };
  // Whether a name does harm shows only once the callbacks have their classes too. It seldom does.
  binding::Binding candidates = planWith(plan::Namesakes::Keep);
  if (plan::hidesPackage(candidates)) candidates = planWith(plan::Namesakes::Rename);
  return candidates;
}

binding::Verdicts judgeAll(const std::vector<cpp::Thunk>& thunks, const Judge& judge, const Dump& dump) {
  const std::vector<api::Thunk> printed = emit::printThunks(thunks);
  const std::vector<api::Verdict> given = judge(printed);
  if (dump) dump("6-thunks.txt", emit::dump(printed, given));
  binding::Verdicts verdicts;
  for (std::size_t i = 0; i < thunks.size(); ++i) verdicts.emplace(thunks[i].id(), given.at(i));
  return verdicts;
}

}  // namespace

api::Products generate(const api::Api& api, const config::Config& config, const target::Target& target,
                       const Judge& judge, const Dump& dump, const Alert& alert) {
  binding::Binding candidates = planCandidates(api, config, dump);
  const binding::SlotLayout layout = plan::layOutSlots(candidates);
  if (dump) dump("4-candidates.txt", emit::dump(candidates, layout));
  if (dump) dump("5-slots.txt", emit::dump(layout));
  if (const std::optional<std::string> warning = plan::explainGrowth(api, candidates, layout)) {
    candidates.warnings.push_back(*warning);
    if (alert) alert(*warning);
  }

  const binding::Verdicts verdicts = judgeAll(layout.thunks, judge, dump);
  plan::requireGauge(config, verdicts);
  const binding::Binding binding = plan::settle(std::move(candidates), verdicts);
  if (dump) dump("7-binding.txt", emit::dump(binding, layout));

  api::Products products = emit::print(binding, layout, plan::fillTable(binding, layout, verdicts), target);
  if (dump) dump("8-table.txt", products.table);
  return products;
}

}  // namespace sunda

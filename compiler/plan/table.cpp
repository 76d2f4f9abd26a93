#include <fmt/format.h>

#include <unordered_set>

#include "binding/words.hpp"
#include "plan/phases.hpp"
#include "support/overloaded.hpp"

namespace sunda::plan {
namespace {

using binding::Slot;
using binding::Table;

Table::Word wordFor(const binding::Cell& cell, const binding::SlotLayout& layout,
                    const binding::Verdicts& verdicts) {
  const auto ifBuilt = [&](const cpp::Thunk& thunk) {
    return verdicts.at(thunk.id()).status == api::Verdict::Status::Built ? Table::Word(thunk) : 0;
  };
  return std::visit(
      Overloaded{
          [](std::int64_t number) -> Table::Word { return number; },
          [](const std::string& text) -> Table::Word { return text; },
          [&](const cpp::Thunk& thunk) { return ifBuilt(thunk); },
          [&](const binding::OptionalThunk& optional) { return ifBuilt(optional.thunk); },
          [&](binding::DescriptorOf type) -> Table::Word {
            return static_cast<std::int64_t>(layout.descriptors.at(type.record));
          },
      },
      cell);
}

bool isCritical(const Slot& slot, const binding::Verdicts& verdicts) {
  const auto* thunk = std::get_if<cpp::Thunk>(&slot.cells().front());
  return thunk != nullptr && ((*thunk)->isDeclaredCritical || verdicts.at(thunk->id()).isLeaf);
}

}  // namespace

binding::SlotLayout layOutSlots(const binding::Binding& candidates) {
  binding::SlotLayout layout;
  std::unordered_set<std::uint64_t> thunks;
  const auto add = [&](const Slot& slot) {
    if (!layout.indices.emplace(slot, layout.size).second) return;
    layout.slots.push_back(slot);
    layout.size += slot.cells().size();
    for (const binding::Cell& cell : slot.cells()) {
      const cpp::Thunk* thunk = binding::thunkIn(cell);
      if (thunk != nullptr && thunks.insert(thunk->id()).second) layout.thunks.push_back(*thunk);
    }
  };
  for (const binding::Class& type : candidates.classes) {
    std::ranges::for_each(type.slots(), add);
    if (type.descriptor) layout.descriptors[type.record] = layout.indices.at(*type.descriptor);
  }
  for (const binding::Capability& capability : candidates.capabilities)
    std::ranges::for_each(capability.needs, add);
  return layout;
}

Table fillTable(const binding::Binding& binding, const binding::SlotLayout& layout,
                const binding::Verdicts& verdicts) {
  std::unordered_set<Slot> used;
  for (const binding::Class& type : binding.classes) {
    for (const Slot& slot : type.slots()) used.insert(slot);
  }
  Table table{.size = layout.size};
  std::string expected;
  for (const Slot& slot : layout.slots) {
    if (!used.contains(slot)) continue;
    const auto word = [&](const binding::Cell& cell) { return wordFor(cell, layout, verdicts); };
    table.rows.push_back(
        {layout.indices.at(slot), binding::mapped(slot.cells(), word), isCritical(slot, verdicts)});
    expected += fmt::format("{} {},", table.rows.back().index, slot.hash());
  }
  table.hash = binding::hashOf(expected);
  return table;
}

}  // namespace sunda::plan

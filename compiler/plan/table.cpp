#include "plan/table.hpp"

#include <fmt/format.h>

#include <bit>
#include <span>
#include <unordered_set>

#include "binding/words.hpp"
#include "plan/phases.hpp"
#include "support/overloaded.hpp"

namespace sunda::plan {
namespace {

using binding::Slot;
using binding::Table;

/// A binding this small compiles whole in a moment, and reads better with its slots in order.
constexpr std::size_t kMostWordsInOrder = 1000;
constexpr std::size_t kMargin = 64;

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

std::size_t wordsIn(std::span<const Slot> slots) {
  std::size_t words = 0;
  for (const Slot& slot : slots) words += slot.cells().size();
  return words;
}

void place(const Slot& slot, std::size_t index, binding::SlotLayout& layout) {
  layout.indices[slot] = index;
  layout.size = index + slot.cells().size();
}

/// Puts each slot at the index that its hash gives, or at the next that is free. A new slot then
/// moves few others, so that most Java files stay as they were and need no compiling.
void scatter(std::span<Slot> slots, binding::SlotLayout& layout) {
  const std::size_t start = layout.size;
  const std::size_t room = std::bit_ceil(wordsIn(slots) * 3 / 2);
  const auto home = [&](const Slot& slot) { return start + slot.hash() % room; };
  std::ranges::stable_sort(slots, {}, home);
  for (const Slot& slot : slots) place(slot, std::max(home(slot), layout.size), layout);
  // What follows must not move when the last slots overflow by a little.
  layout.size = (std::max(layout.size, start + room + kMargin) + kMargin - 1) / kMargin * kMargin;
}

}  // namespace

void assignIndices(binding::SlotLayout& layout) {
  if (wordsIn(layout.slots) <= kMostWordsInOrder) {
    for (const Slot& slot : layout.slots) place(slot, layout.size, layout);
    return;
  }
  // A long slot would move many short ones.
  const auto longer = std::ranges::stable_partition(
      layout.slots, [](const Slot& slot) { return slot.cells().size() == 1; });
  scatter({layout.slots.begin(), longer.begin()}, layout);
  scatter(longer, layout);
}

binding::SlotLayout layOutSlots(const binding::Binding& candidates) {
  binding::SlotLayout layout;
  std::unordered_set<std::uint64_t> thunks;
  const auto add = [&](const Slot& slot) {
    if (!layout.indices.emplace(slot, 0).second) return;
    layout.slots.push_back(slot);
    for (const binding::Cell& cell : slot.cells()) {
      const cpp::Thunk* thunk = binding::thunkIn(cell);
      if (thunk != nullptr && thunks.insert(thunk->id()).second) layout.thunks.push_back(*thunk);
    }
  };
  for (const binding::Class& type : candidates.classes) std::ranges::for_each(type.slots(), add);
  for (const binding::Capability& capability : candidates.capabilities)
    std::ranges::for_each(capability.needs, add);
  assignIndices(layout);
  for (const binding::Class& type : candidates.classes) {
    if (type.descriptor) layout.descriptors[type.record] = layout.indices.at(*type.descriptor);
  }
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

#include "plan/targets/shared_slots.hpp"

#include <algorithm>
#include <map>
#include <ranges>

#include "plan/table.hpp"

namespace sunda::plan {

using binding::Slot;

SharedSlots::SharedSlots(std::span<const binding::Binding> bindings) : bindings_(bindings) {
  for (std::size_t target = 0; target < bindings.size(); ++target) {
    for (const binding::Class& type : bindings[target].classes) {
      for (const Slot& slot : type.slots()) add(slot, target);
    }
  }
}

void SharedSlots::add(const Slot& slot, std::size_t target) {
  if (places_.try_emplace(slot, entries_.size()).second)
    entries_.push_back({slot, entries_.size(), {}});
  entries_[leaderOf(slot)].targets.insert(target);
}

std::size_t SharedSlots::leaderOf(const Slot& slot) const {
  std::size_t place = places_.at(slot);
  while (entries_[place].leader != place) place = entries_[place].leader;
  return place;
}

bool SharedSlots::unify(const Slot& a, const Slot& b) {
  const auto [first, second] = std::minmax({leaderOf(a), leaderOf(b)});
  if (first == second) return true;
  TargetSet& targets = entries_[first].targets;
  if (without(targets, entries_[second].targets) != targets) return false;
  targets.merge(entries_[second].targets);
  entries_[second].leader = first;
  return true;
}

bool SharedSlots::unify(const java::Expr& a, const java::Expr& b) {
  const auto* slotOfA = std::get_if<java::node::SlotIndex>(&a.kind());
  const auto* slotOfB = std::get_if<java::node::SlotIndex>(&b.kind());
  if (slotOfA != nullptr && slotOfB != nullptr) return unify(slotOfA->slot, slotOfB->slot);
  return a.kind() == b.kind() &&
         std::ranges::equal(a.operands(), b.operands(),
                            [&](const auto& one, const auto& other) { return unify(one, other); });
}

bool SharedSlots::unify(const java::Statement& a, const java::Statement& b) {
  if (a.kind != b.kind || !unify(a.value, b.value)) return false;
  if (a.parts == nullptr || b.parts == nullptr) return a.parts == b.parts;
  return a.parts->type == b.parts->type && a.parts->name == b.parts->name &&
         unify(a.parts->target, b.parts->target) && unify(a.parts->body, b.parts->body) &&
         unify(a.parts->otherwise, b.parts->otherwise);
}

bool SharedSlots::unify(const java::Block& a, const java::Block& b) {
  return std::ranges::equal(a, b,
                            [&](const auto& one, const auto& other) { return unify(one, other); });
}

binding::SlotLayout SharedSlots::layOut() const {
  std::map<std::size_t, Slot> widest;
  for (const Entry& entry : entries_) {
    Slot& slot = widest.try_emplace(leaderOf(entry.slot), entry.slot).first->second;
    if (entry.slot.cells().size() > slot.cells().size()) slot = entry.slot;
  }
  binding::SlotLayout layout;
  for (const auto& [leader, slot] : widest) layout.slots.push_back(slot);
  assignIndices(layout);
  for (const Entry& entry : entries_) {
    const std::size_t index = layout.indices.at(widest.at(leaderOf(entry.slot)));
    if (layout.indices.emplace(entry.slot, index).second) layout.slots.push_back(entry.slot);
  }
  std::ranges::stable_sort(layout.slots, {},
                           [&](const Slot& slot) { return layout.indices.at(slot); });
  for (const binding::Binding& binding : bindings_) {
    for (const binding::Class& type : binding.classes) {
      if (type.descriptor) layout.descriptors[type.record] = layout.indices.at(*type.descriptor);
    }
  }
  return layout;
}

java::Block chooseAmong(const std::vector<Branch<java::Block>>& branches,
                        const Platforms& platforms) {
  java::Block block = branches.front().code;
  for (const auto& [targets, code] : branches | std::views::drop(1))
    block = {java::branch(platforms.isOneOf(targets), code, block)};
  return block;
}

java::Expr chooseAmong(const std::vector<Branch<java::Expr>>& branches,
                       const Platforms& platforms) {
  java::Expr value = branches.front().code;
  for (const auto& [targets, code] : branches | std::views::drop(1))
    value = java::conditional(platforms.isOneOf(targets), code, value);
  return value;
}

}  // namespace sunda::plan

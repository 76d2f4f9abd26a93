// For `struct Both : Left, Right`, the Java class extends Left, and has `asRight()` for the other.

#include <algorithm>

#include "plan/phases.hpp"
#include "plan/selection.hpp"

namespace sunda::plan {
namespace {

using binding::Ancestor;

std::vector<Ancestor> ancestorsOf(const api::Record& record,
                                  const types::Declarations& declarations,
                                  const binding::Names& names) {
  std::vector<Ancestor> ancestors;
  for (const api::Base& base : record.bases) {
    if (names.classes.contains(base.record) && isUsefulBase(*base.record, declarations)) {
      ancestors.push_back({base.record, base.offset, base.isVirtual});
      continue;
    }
    for (const Ancestor& further : ancestorsOf(*base.record, declarations, names)) {
      ancestors.push_back(
          {further.record, base.offset + further.offset, base.isVirtual || further.isVirtual});
    }
  }
  return ancestors;
}

/// One of the ancestors, or of theirs in turn.
std::optional<Ancestor> findAncestor(const api::Record* wanted, const api::Record& record,
                                     const types::Declarations& declarations,
                                     const binding::Names& names) {
  const std::vector<Ancestor> ancestors = ancestorsOf(record, declarations, names);
  const auto direct = std::ranges::find(ancestors, wanted, &Ancestor::record);
  if (direct != ancestors.end()) return *direct;
  for (const Ancestor& each : ancestors) {
    if (const auto further = findAncestor(wanted, *each.record, declarations, names))
      return Ancestor{wanted, each.offset + further->offset, each.isVirtual || further->isVirtual};
  }
  return std::nullopt;
}

/// Java does not let a class extend one that depends on it, such as its own member.
bool dependsOn(const api::Record* record, const api::Record* other, const binding::Names& names,
               const binding::Hierarchy& hierarchy) {
  if (record == nullptr) return false;
  const bool isNested = names.classes.at(record).as<java::ClassName>()->isNested();
  return record == other || (isNested && dependsOn(record->parent, other, names, hierarchy)) ||
         dependsOn(hierarchy.superclassOf(*record), other, names, hierarchy);
}

}  // namespace

binding::Hierarchy planHierarchy(const types::Declarations& declarations,
                                 const binding::Selection& selection, const binding::Names& names,
                                 const binding::Superclasses& agreed) {
  binding::Hierarchy hierarchy;
  for (const api::Record* record : selection.records) {
    auto& ancestors = hierarchy.ancestors[record] = ancestorsOf(*record, declarations, names);
    if (const auto chosen = agreed.find(record); chosen != agreed.end()) {
      const auto first = findAncestor(chosen->second, *record, declarations, names);
      if (!first) continue;
      std::erase_if(ancestors, [&](const Ancestor& each) { return each.record == first->record; });
      ancestors.insert(ancestors.begin(), *first);
    }
    if (!ancestors.empty() && !dependsOn(ancestors.front().record, record, names, hierarchy)) {
      hierarchy.superclasses[record] = ancestors.front().record;
    }
  }
  for (auto [record, base] : hierarchy.superclasses) {
    const Ancestor& first = hierarchy.ancestors[record].front();
    if (first.offset == 0 && !first.isVirtual) continue;
    for (; base != nullptr; base = hierarchy.superclassOf(*base)) hierarchy.shifted.insert(base);
  }
  return hierarchy;
}

}  // namespace sunda::plan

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
  if (!names.classes.contains(record)) return false;
  const bool isNested = names.classes.at(record).as<java::ClassName>()->isNested();
  return record == other || (isNested && dependsOn(record->parent, other, names, hierarchy)) ||
         dependsOn(hierarchy.superclassOf(*record), other, names, hierarchy);
}

bool isInPlace(const Ancestor& ancestor) { return ancestor.offset == 0 && !ancestor.isVirtual; }

/// The inherited classes stay as their own binding has them.
void addInherited(const types::Declarations& declarations, const binding::Names& names,
                  binding::Hierarchy& hierarchy) {
  std::unordered_map<java::Type, const api::Record*> records;
  for (const auto& [record, type] : names.classes) {
    if (declarations.isInherited(*record)) records.emplace(type, record);
  }
  for (const auto& [type, record] : records) {
    const types::Inheritance::Record& inherited = *declarations.inheritance().of(*record);
    hierarchy.ancestors[record] = ancestorsOf(*record, declarations, names);
    if (inherited.superclass && records.contains(*inherited.superclass))
      hierarchy.superclasses[record] = records.at(*inherited.superclass);
    if (inherited.facts->isShifted) hierarchy.shifted.insert(record);
  }
}

/// Whether an earlier binding's code takes the address of any subclass for that of this class.
bool isFixedInPlace(const api::Record* record, const types::Declarations& declarations,
                    const binding::Hierarchy& hierarchy) {
  while (record != nullptr && !declarations.isInherited(*record))
    record = hierarchy.superclassOf(*record);
  return record != nullptr && !hierarchy.shifted.contains(record);
}

/// A class cannot extend such a one from an offset. It extends the base that it starts with
/// instead.
void leaveFixedBases(const api::Record* record, const types::Declarations& declarations,
                     binding::Hierarchy& hierarchy) {
  std::vector<Ancestor>& ancestors = hierarchy.ancestors.at(record);
  if (!isFixedInPlace(hierarchy.superclassOf(*record), declarations, hierarchy) ||
      isInPlace(ancestors.front()))
    return;
  hierarchy.superclasses.erase(record);
  const auto other = std::ranges::find_if(ancestors, isInPlace);
  if (other == ancestors.end()) return;
  std::ranges::rotate(ancestors.begin(), other, other + 1);
  hierarchy.superclasses[record] = ancestors.front().record;
}

}  // namespace

binding::Hierarchy planHierarchy(const types::Declarations& declarations,
                                 const binding::Selection& selection, const binding::Names& names,
                                 const binding::Superclasses& agreed) {
  binding::Hierarchy hierarchy;
  addInherited(declarations, names, hierarchy);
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
  for (const api::Record* record : selection.records)
    leaveFixedBases(record, declarations, hierarchy);
  for (const api::Record* record : selection.records) {
    const api::Record* base = hierarchy.superclassOf(*record);
    if (declarations.rules().of(*record).shifted.value_or(false) &&
        !isFixedInPlace(base, declarations, hierarchy)) {
      hierarchy.shifted.insert(record);
    } else if (base == nullptr || isInPlace(hierarchy.ancestors[record].front())) {
      continue;
    }
    for (; base != nullptr; base = hierarchy.superclassOf(*base)) hierarchy.shifted.insert(base);
  }
  return hierarchy;
}

}  // namespace sunda::plan

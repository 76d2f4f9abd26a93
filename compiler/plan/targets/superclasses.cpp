// A Java class has one superclass on every platform. If `Window` derives from `X11Window` here and
// from `Win32Window` there, it extends their common `Surface`, and has `asX11Window()` and
// `asWin32Window()`.

#include <algorithm>

#include "plan/phases.hpp"

namespace sunda::plan {
namespace {

/// A class on one target.
struct Heir {
  std::size_t target;
  const api::Record* record;
  std::optional<java::Type> superclass;
};

/// Adds all its ancestors, each before its own.
void addLineage(const api::Record* record, const binding::Hierarchy& hierarchy,
                std::vector<const api::Record*>& lineage) {
  for (const binding::Ancestor& ancestor : hierarchy.ancestors.at(record)) {
    lineage.push_back(ancestor.record);
    addLineage(ancestor.record, hierarchy, lineage);
  }
}

}  // namespace

std::vector<binding::Superclasses> agreeSuperclasses(
    std::span<const binding::Names> names, std::span<const binding::Hierarchy> hierarchies) {
  std::unordered_map<java::Type, std::vector<Heir>> classes;
  for (std::size_t target = 0; target < names.size(); ++target) {
    for (const auto& [record, type] : names[target].classes) {
      Heir& version = classes[type].emplace_back(target, record);
      if (const api::Record* base = hierarchies[target].superclassOf(*record))
        version.superclass = names[target].classes.at(base);
    }
  }
  const auto lineageOf = [&](const Heir& version) {
    std::vector<const api::Record*> lineage;
    addLineage(version.record, hierarchies[version.target], lineage);
    return lineage;
  };
  const auto ancestorCalled = [&](const java::Type& type, const Heir& version) {
    const std::vector<const api::Record*> lineage = lineageOf(version);
    const auto found = std::ranges::find(
        lineage, type, [&](const auto* each) { return names[version.target].classes.at(each); });
    return found == lineage.end() ? nullptr : *found;
  };

  std::vector<binding::Superclasses> agreed(names.size());
  for (const auto& [type, versions] : classes) {
    const Heir& first = versions.front();
    if (std::ranges::count(versions, first.superclass, &Heir::superclass) == std::ssize(versions))
      continue;
    java::Type common;
    for (const api::Record* ancestor : lineageOf(first)) {
      const java::Type& name = names[first.target].classes.at(ancestor);
      const auto hasIt = [&](const Heir& each) { return ancestorCalled(name, each) != nullptr; };
      if (common.isVoid() && std::ranges::all_of(versions, hasIt)) common = name;
    }
    for (const Heir& each : versions)
      agreed[each.target][each.record] = ancestorCalled(common, each);
  }
  return agreed;
}

}  // namespace sunda::plan

#include "plan/namesakes.hpp"

#include <algorithm>

#include "binding/runtime_classes.hpp"
#include "plan/passes.hpp"

namespace sunda::plan {
namespace {

std::string rootOf(const binding::Binding& binding) { return binding.package.substr(0, binding.package.find('.')); }

}  // namespace

bool hidesPackage(const binding::Binding& binding) {
  std::set<std::string> nested{"CustomDeallocator", "Deallocator", "NativeDeallocator", "ReferenceCounter"};
  std::multiset<std::string> topLevel;
  for (const binding::Class& type : binding.classes) {
    if (&type == binding.global) continue;
    for (const binding::Enum& enumeration : type.enums) nested.insert(enumeration.name);
    if (type.outer == nullptr) topLevel.insert(type.name);
    if (type.outer != nullptr) nested.insert(type.name);
  }
  // These two kinds are imported, and so compete with the runtime's classes.
  bool isAmbiguous = !binding::packageOfRuntimeClass(binding.preset->name).empty();
  for (const binding::Enum& enumeration : binding.global->enums) {
    topLevel.insert(enumeration.name);
    isAmbiguous |= !binding::packageOfRuntimeClass(enumeration.name).empty();
  }
  isAmbiguous |= std::ranges::any_of(
      topLevel, [&](const std::string& name) { return nested.contains(name) || topLevel.count(name) > 1; });
  return isAmbiguous && (topLevel.contains(rootOf(binding)) || nested.contains(rootOf(binding)));
}

void renameNamesakes(Planner& planner) {
  const std::string root = rootOf(planner.binding());
  std::vector<std::string*> names;
  for (const api::Record* record : planner.records) names.push_back(&planner.classOf(*record).name);
  for (const api::Enum* enumeration : planner.enums) {
    const auto found = planner.enumNames.find(enumeration);
    if (found != planner.enumNames.end()) names.push_back(&found->second);
  }
  std::set<std::string> taken = planner.topLevelNames;
  for (const std::string* name : names) taken.insert(*name);
  for (std::string* name : names) {
    if (*name == root) planner.topLevelNames.insert(*name = claimName("_" + root, taken));
  }
  planner.topLevelNames.insert(root);
}

}  // namespace sunda::plan

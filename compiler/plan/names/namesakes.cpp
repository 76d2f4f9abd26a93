#include <algorithm>

#include "binding/runtime_classes.hpp"
#include "plan/phases.hpp"

namespace sunda::plan {

bool hidesPackage(const binding::Binding& candidates) {
  std::set<std::string> nested(binding::kClassesInPointer.begin(),
                               binding::kClassesInPointer.end());
  std::multiset<std::string> topLevel;
  for (const binding::Class& type : candidates.classes) {
    if (type.type == candidates.global || type.isInherited) continue;
    for (const binding::Enum& enumeration : type.enums) nested.insert(enumeration.name);
    if (type.name().isNested()) {
      nested.insert(type.name().simple());
    } else {
      topLevel.insert(type.name().simple());
    }
  }
  // The preset class and the global enums are imported, and so compete with the runtime's classes.
  bool isAmbiguous = !binding::packageOfRuntimeClass(java::simpleName(candidates.preset)).empty();
  for (const binding::Enum& enumeration : candidates.classes.at(candidates.global).enums) {
    topLevel.insert(enumeration.name);
    isAmbiguous |= !binding::packageOfRuntimeClass(enumeration.name).empty();
  }
  isAmbiguous |= std::ranges::any_of(topLevel, [&](const std::string& name) {
    return nested.contains(name) || topLevel.count(name) > 1;
  });
  const std::string root = candidates.package.substr(0, candidates.package.find('.'));
  return isAmbiguous && (topLevel.contains(root) || nested.contains(root));
}

}  // namespace sunda::plan

// Classes of one name become one class. If `Handles` is a vector of `int` here and of pointers
// there, no class can have both `get` methods, so the later target's is `Handles_windows_x86_64`.

#include <algorithm>

#include "plan/phases.hpp"
#include "plan/targets/earlier_methods.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;

/// The methods that no declaration stands behind. Other generated code calls them by their names.
std::unordered_map<binding::Signature, const Method*> essentialsOf(const Class& type) {
  std::unordered_map<binding::Signature, const Method*> methods;
  for (const Method& method : type.methods) {
    if (!method.subject && method.rank != binding::Rank::Addition)
      methods.emplace(method.signature(), &method);
  }
  return methods;
}

bool canBeOne(const Class& a, const Class& b) {
  if (a.isInterface != b.isInterface || a.base != b.base || a.runtimeBase != b.runtimeBase ||
      a.handWrittenBase != b.handWrittenBase ||
      (a.upcallTarget && b.upcallTarget && a.upcallTarget != b.upcallTarget)) {
    return false;
  }
  const auto ofB = essentialsOf(b);
  return std::ranges::all_of(essentialsOf(a), [&](const auto& each) {
    const auto other = ofB.find(each.first);
    if (other == ofB.end()) return !a.isInterface;
    return areCalledAlike(*each.second, *other->second) &&
           each.second->result == other->second->result;
  });
}

const binding::Enum* findEnum(const java::ClassName& name, const binding::Classes& classes) {
  const Class* outer = name.isNested() ? classes.find(name.outer()) : nullptr;
  if (outer == nullptr) return nullptr;
  const auto found = std::ranges::find(outer->enums, name.simple(), &binding::Enum::name);
  return found == outer->enums.end() ? nullptr : &*found;
}

void addClashes(const binding::Classes& own, const binding::Classes& earlier,
                std::unordered_set<java::Type>& clashing) {
  for (const Class& type : own) {
    const Class* other = earlier.find(type.type);
    if (other != nullptr ? !canBeOne(type, *other) : findEnum(type.name(), earlier) != nullptr) {
      // A container's iterator has no name of its own to change.
      const bool isPart = type.record == nullptr && type.name().isNested();
      clashing.insert(isPart ? type.name().outer() : type.name());
    }
    for (const binding::Enum& enumeration : type.enums) {
      const java::ClassName name = type.name().nested(enumeration.name);
      const binding::Enum* namesake = findEnum(name, earlier);
      if (namesake != nullptr ? namesake->valueType != enumeration.valueType
                              : earlier.find(name) != nullptr)
        clashing.insert(name);
    }
  }
}

/// Within the global class, one of its enums would hide a class of the package.
void addHiddenClasses(const binding::Binding& own, const binding::Binding& earlier,
                      std::unordered_set<java::Type>& clashing) {
  const auto pairsOf = [](const binding::Binding& ofEnums, const binding::Binding& ofClasses) {
    std::vector<std::pair<java::ClassName, java::ClassName>> pairs;
    const Class* global = ofEnums.classes.find(ofEnums.global);
    for (const binding::Enum& each :
         global != nullptr ? std::span(global->enums) : std::span<const binding::Enum>()) {
      const java::ClassName plain{ofEnums.package, {each.name}};
      if (ofClasses.classes.find(plain) != nullptr && ofEnums.classes.find(plain) == nullptr)
        pairs.emplace_back(global->name().nested(each.name), plain);
    }
    return pairs;
  };
  for (const auto& pair : pairsOf(own, earlier)) clashing.insert(pair.first);
  for (const auto& pair : pairsOf(earlier, own)) clashing.insert(pair.second);
}

/// Requests get their names as they come up, so only a second plan can keep a name for a late one.
bool reserveRequestedNames(const binding::Binding& candidates,
                           std::span<const binding::Binding> earlier,
                           binding::Precedents& precedents) {
  std::map<std::string, std::string> shared;
  bool isAnyOther = false;
  for (const binding::Binding& other : earlier) {
    for (const auto& [key, name] : other.requestedNames) {
      const auto own = candidates.requestedNames.find(key);
      if (own != candidates.requestedNames.end() && shared.emplace(key, name).second)
        isAnyOther |= own->second != name;
    }
  }
  if (!isAnyOther || !precedents.requestedNames.empty()) return false;
  precedents.requestedNames = std::move(shared);
  return true;
}

}  // namespace

bool tightenPrecedents(const binding::Binding& candidates,
                       std::span<const binding::Binding> earlier, binding::Precedents& precedents) {
  if (reserveRequestedNames(candidates, earlier, precedents)) return true;
  const std::size_t known = precedents.clashing.size();
  for (const binding::Binding& other : earlier) {
    addClashes(candidates.classes, other.classes, precedents.clashing);
    addHiddenClasses(candidates, other, precedents.clashing);
  }
  return precedents.clashing.size() > known;
}

std::string suffixOf(const std::string& platform) {
  std::string suffix = "_" + platform;
  std::ranges::replace(suffix, '-', '_');
  return suffix;
}

}  // namespace sunda::plan

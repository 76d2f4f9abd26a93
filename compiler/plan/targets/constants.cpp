// A field cannot throw when it is read, but an interface can when it is initialised, and that waits
// for the first use of one of its fields. So a constant that only some targets have is inherited:
//
//     class api implements Constants$api$linux_x86_64 {}
//     interface Constants$api$linux_x86_64 {
//       boolean IS_HERE$ = Platforms.requireFields("demo.api.O_PATH", "linux-x86_64");
//       int O_PATH = (int) LIB$.at(12);
//     }

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "binding/words.hpp"
#include "plan/phases.hpp"
#include "plan/targets/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Constant;

/// Well within a static initialiser's 64 KB.
constexpr std::size_t kMostInInterface = 2000;
/// An interface of its own lets a constant's error name it, but each is loaded with the class.
constexpr std::size_t kMostApart = 16;
constexpr std::size_t kMostNamed = 8;

const Constant* findInherited(const std::string& name, const Class& type,
                              const binding::Classes& classes) {
  for (const Class* base = classes.baseOf(type); base != nullptr; base = classes.baseOf(*base)) {
    const auto found = std::ranges::find(base->constants, name, &Constant::name);
    if (found != base->constants.end()) return &*found;
  }
  return nullptr;
}

/// Whether a superclass has a constant of this name, on any target. Java would not know which of
/// two inherited ones is meant.
bool hidesAnother(const std::string& name, const Class& type, const Merging& merging) {
  return std::ranges::any_of(merging.bindings, [&](const binding::Binding& binding) {
    return findInherited(name, type, binding.classes) != nullptr;
  });
}

/// Where a class lacks a constant that it has on another target, the name means its superclass's.
void copyInherited(const Versions<Class>& versions, const Merging& merging) {
  for (const auto& [target, type] : versions) {
    for (const Version<Class>& other : versions) {
      if (other.target == target) continue;
      for (const Constant& theirs : other.item->constants) {
        const Constant* inherited =
            findInherited(theirs.name, *type, merging.bindings[target].classes);
        if (inherited != nullptr && inherited->type == theirs.type &&
            std::ranges::count(type->constants, theirs.name, &Constant::name) == 0) {
          type->constants.push_back(*inherited);
        }
      }
    }
  }
}

/// Outside its class, a call of one of that class's methods must name it.
java::Expr qualified(const java::Expr& value, const java::Type& owner) {
  std::vector<java::Expr> operands =
      binding::mapped(value.operands(), [&](const auto& each) { return qualified(each, owner); });
  const auto* call = std::get_if<java::node::MethodCall>(&value.kind());
  if (call == nullptr || call->hasTarget) return {value.kind(), std::move(operands)};
  return java::typeName(owner).call(call->name, std::move(operands));
}

/// The runtime cannot tell which was used, so its message has several.
std::string describe(std::span<const Constant> constants, const Class& owner) {
  const std::string scope = java::describe(owner.type);
  if (constants.size() == 1) return scope + "." + constants.front().name;
  const auto named = constants.first(std::min(constants.size(), kMostNamed));
  return fmt::format("This constant of {} (one of {}{})", scope,
                     binding::join(binding::mapped(named, &Constant::name)),
                     named.size() < constants.size() ? " and more" : "");
}

void addInterface(std::span<const Constant> constants, const TargetSet& targets, std::size_t part,
                  Class& owner, Merging& merging) {
  std::string name = "Constants$" + binding::join(owner.name().names, "$");
  for (const std::string& platform : merging.platforms.namesOf(targets))
    name += "$" + suffixOf(platform).substr(1);
  if (part > 0) name += fmt::format("${}", part + 1);
  // A class of another package may have the same simple name.
  const auto typeCalled = [&] { return java::ClassName{merging.merged.internalPackage(), {name}}; };
  while (merging.merged.classes.find(typeCalled()) != nullptr) name += "$";

  Class& interface = merging.merged.classes.add(
      {.type = typeCalled(),
       .isInterface = true,
       .doc = {.note = "Constants that only some platforms have. Use them through their class."},
       .constants = {
           {.type = java::Primitive::Boolean,
            .name = "IS_HERE$",
            .value = merging.platforms.requireForFields(describe(constants, owner), targets)}}});
  for (const Constant& constant : constants)
    interface.constants.emplace_back(constant).value = qualified(constant.value, owner.type);
  owner.interfaces.push_back(interface.type);
}

Constant mergeConstant(const Versions<Constant>& versions, bool isInherited, const Class& owner,
                       Merging& merging) {
  Constant merged = *versions.front().item;
  const Versions<java::Expr> values = binding::mapped(versions, [](const Version<Constant>& each) {
    return Version<java::Expr>{each.target, &each.item->value};
  });
  // javac would copy a literal into the program, and the interface would never be initialised.
  if (isInherited || areDifferentLiterals(values))
    moveToTable(values, merged.type, java::describe(owner.type) + "." + merged.name, merging.slots);
  std::vector<Branch<java::Expr>> branches;
  for (const auto& [target, value] : values) addToBranches(branches, target, *value, merging.slots);
  merged.value = chooseAmong(branches, merging.platforms);
  merged.doc.platforms =
      merging.platforms.namesUnless(targetsOf(versions), merging.platforms.all());
  return merged;
}

}  // namespace

void mergeConstants(const Versions<Class>& versions, Class& merged, Merging& merging) {
  copyInherited(versions, merging);
  Matcher<std::string, Constant> constants;
  for (const auto& [target, type] : versions) {
    for (Constant& constant : type->constants) constants.add(constant.name, target, constant);
  }
  std::map<TargetSet, std::vector<Constant>> partial;
  for (const Versions<Constant>& each : constants) {
    const TargetSet targets = targetsOf(each);
    const bool isInherited = targets != merging.platforms.all() &&
                             !hidesAnother(each.front().item->name, merged, merging);
    (isInherited ? partial[targets] : merged.constants)
        .push_back(mergeConstant(each, isInherited, merged, merging));
  }
  for (const auto& [targets, all] : partial) {
    const std::size_t step = all.size() <= kMostApart ? 1 : kMostInInterface;
    for (std::size_t first = 0; first < all.size(); first += step) {
      const auto some = std::span(all).subspan(first, std::min(step, all.size() - first));
      addInterface(some, targets, first / step, merged, merging);
    }
  }
}

}  // namespace sunda::plan

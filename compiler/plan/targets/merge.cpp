// Makes one set of Java classes of the targets' bindings. Classes match by their names, and members
// by their signatures. On each platform the result does what that target's own binding would, and
// what that one lacks throws.

#include <algorithm>

#include "binding/words.hpp"
#include "plan/phases.hpp"
#include "plan/targets/earlier_methods.hpp"
#include "plan/targets/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using Upcalls = std::vector<binding::Upcall>;

/// Settling renamed the methods that clash, but the overloads that forward to them came later.
void dropClashingMethods(binding::Binding& binding, const EarlierMethods& earlier) {
  for (Class& type : binding.classes) {
    if (type.isInherited) continue;
    std::erase_if(type.methods, [&](const Method& method) {
      if (!earlier.clashWith(method, type, binding.classes)) return false;
      if (method.subject) std::erase(binding[*method.subject].java, elementOf(method, type.type));
      binding.leaveOut(method.subject,
                       "Another target's method has its Java signature, with another result.");
      return true;
    });
  }
}

/// A number here may be a pointer there.
void renameClashingConstants(binding::Binding& binding, const binding::Binding& earlier,
                             const std::string& suffix) {
  for (Class& type : binding.classes) {
    const Class* other = earlier.classes.find(type.type);
    if (other == nullptr) continue;
    std::unordered_map<std::string_view, java::Type> types;
    for (const binding::Constant& constant : other->constants)
      types.emplace(constant.name, constant.type);
    for (binding::Constant& constant : type.constants) {
      const auto namesake = types.find(constant.name);
      if (namesake == types.end() || namesake->second == constant.type) continue;
      binding::JavaElement before{binding::JavaElement::Kind::Constant, type.type, {constant.name}};
      binding::JavaElement after = before;
      after.member.name = constant.name += suffix;
      if (constant.subject) std::ranges::replace(binding[*constant.subject].java, before, after);
    }
  }
}

java::Block mergeInitializers(const Versions<Class>& versions, Merging& merging) {
  std::vector<Branch<java::Block>> branches;
  for (const auto& [target, type] : versions) {
    if (!type->initializer.empty())
      addToBranches(branches, target, type->initializer, merging.slots);
  }
  if (branches.size() == 1 && branches.front().targets == merging.platforms.all())
    return branches.front().code;
  return binding::mapped(branches, [&](const Branch<java::Block>& each) {
    return java::branch(merging.platforms.isOneOf(each.targets), each.code);
  });
}

/// Each target's C++ knows an upcall by its place in that target's own list.
void mergeUpcalls(const Versions<Class>& versions, Class& merged, Merging& merging) {
  const auto unify = [&](const binding::Upcall& a, const binding::Upcall& b) {
    return a.method == b.method && a.isServed == b.isServed && merging.slots.unify(a.body, b.body);
  };
  std::vector<Branch<Upcalls>> branches;
  for (const auto& [target, type] : versions) {
    if (!type->upcallTarget) continue;
    merged.upcallTarget = type->upcallTarget;
    addToBranches(branches, target, type->upcalls, [&](const Upcalls& a, const Upcalls& b) {
      return std::ranges::equal(a, b, unify);
    });
  }
  if (branches.empty()) return;
  merged.upcalls = branches.front().code;
  for (const auto& [targets, upcalls] : std::span(branches).subspan(1))
    merged.otherUpcalls.push_back({merging.platforms.isOneOf(targets), upcalls});
}

void addClass(const Versions<Class>& versions, Merging& merging) {
  const Class& first = *versions.front().item;
  if (first.isInherited) {
    merging.merged.classes.add(first);
    return;
  }
  Class& merged = merging.merged.classes.add({.type = first.type,
                                              .record = first.record,
                                              .base = first.base,
                                              .runtimeBase = first.runtimeBase,
                                              .handWrittenBase = first.handWrittenBase,
                                              .isInterface = first.isInterface,
                                              .annotations = first.annotations,
                                              .doc = first.doc,
                                              .subject = first.subject});
  merged.isExternal = first.isExternal;
  merged.doc.platforms =
      merging.platforms.namesUnless(targetsOf(versions), merging.platforms.all());
  merged.accepted = first.accepted;
  for (const auto& [target, type] : versions) {
    if (type->like) merged.like = type->like;
    for (const java::Type& interface : type->interfaces) {
      if (std::ranges::count(merged.interfaces, interface.erased(), &java::Type::erased) == 0)
        merged.interfaces.push_back(interface);
    }
    if (!merged.handWrittenMembers.empty()) continue;
    merged.handWrittenImports = type->handWrittenImports;
    merged.handWrittenMembers = type->handWrittenMembers;
  }
  merged.initializer = mergeInitializers(versions, merging);
  mergeMethods(versions, merged, merging);
  mergeUpcalls(versions, merged, merging);
  mergeEnums(versions, merged, merging);
  mergeConstants(versions, merged, merging);
}

/// A superclass may have got from another target what limits its subclasses: a public method, or a
/// generic interface with other arguments.
void fitToSuperclasses(binding::Classes& classes) {
  std::unordered_map<const Class*, std::unordered_set<binding::Signature>> open;
  for (const Class& type : classes) {
    for (const Method& method : type.methods) {
      if (!method.isConstructor() && !method.isProtected && !method.isHidden)
        open[&type].insert(method.signature());
    }
  }
  for (Class& type : classes) {
    for (const Class* base = classes.baseOf(type); base != nullptr; base = classes.baseOf(*base)) {
      std::erase_if(type.interfaces, [&](const java::Type& each) {
        return each.is<java::Generic>() &&
               std::ranges::count(base->interfaces, each.erased(), &java::Type::erased) > 0;
      });
      for (Method& method : type.methods) {
        if ((method.isProtected || method.isHidden) && open[base].contains(method.signature()))
          method.isProtected = method.isHidden = false;
      }
    }
  }
}

/// Those are of rules that matched nothing. A rule may well be for only one of the targets.
std::vector<std::string> commonWarnings(std::span<const binding::Binding> bindings) {
  std::vector<std::string> warnings = bindings.front().warnings;
  for (const binding::Binding& binding : bindings)
    std::erase_if(warnings, [&](const auto& each) {
      return std::ranges::count(binding.warnings, each) == 0;
    });
  return warnings;
}

}  // namespace

binding::Binding merge(std::span<binding::Binding> bindings, std::span<const std::string> platforms,
                       binding::SlotLayout& layout) {
  for (std::size_t target = 1; target < bindings.size(); ++target) {
    dropClashingMethods(bindings[target], EarlierMethods(bindings.first(target)));
    for (const binding::Binding& earlier : bindings.first(target))
      renameClashingConstants(bindings[target], earlier, suffixOf(platforms[target]));
  }
  const binding::Binding& first = bindings.front();
  Merging merging{bindings,
                  Platforms(platforms),
                  SharedSlots(bindings),
                  {.package = first.package,
                   .global = first.global,
                   .preset = first.preset,
                   .handWrittenFiles = first.handWrittenFiles,
                   .hasNameTable = first.hasNameTable,
                   .warnings = commonWarnings(bindings)}};
  mergeSubjects(merging);
  Matcher<java::Type, Class> classes;
  for (std::size_t target = 0; target < bindings.size(); ++target) {
    for (Class& type : bindings[target].classes) classes.add(type.type, target, type);
  }
  for (const Versions<Class>& versions : classes) addClass(versions, merging);
  fitToSuperclasses(merging.merged.classes);
  layout = merging.slots.layOut();
  return std::move(merging.merged);
}

}  // namespace sunda::plan

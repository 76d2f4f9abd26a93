#include "plan/natives/natives.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "binding/words.hpp"
#include "plan/natives/parts.hpp"
#include "plan/phases.hpp"
#include "support/error.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using JavaKind = natives::JavaType::Kind;
using Origin = natives::Class::Origin;
using Role = natives::Method::Role;

constexpr std::string_view kSubjectKind = "native";
constexpr std::size_t kMostListed = 20;

bool hasOwnRecord(const natives::Class& type) {
  return type.origin == Origin::Declared && type.record != nullptr;
}

binding::JavaElement elementOf(const natives::Method& method, const java::Type& owner) {
  using Kind = binding::JavaElement::Kind;
  const auto typeOf = [](const natives::Value& value) { return javaTypeOf(value.java); };
  const bool allocates = method.role == Role::Allocator || method.role == Role::ArrayAllocator;
  return {method.isStatic ? Kind::StaticMethod : Kind::Method,
          owner,
          {method.name, binding::mapped(method.parameters, typeOf)},
          allocates ? java::Type() : typeOf(method.result)};
}

binding::SubjectId addSubject(const natives::Method& method, const java::Type& owner,
                              binding::Binding& binding) {
  api::ReportEntry entry{.name = java::simpleName(owner) + "::" + method.name,
                         .kind = std::string(kSubjectKind)};
  if (const api::Function* function = method.function) {
    entry.name = function->qualifiedName;
    entry.signature = function->signature;
    entry.location = fmt::format("{}:{}", function->location.file, function->location.line);
  }
  const binding::SubjectId subject = binding.add(entry);
  binding[subject].java = {elementOf(method, owner)};
  return subject;
}

void dropReplacedMethods(const natives::Class& described, binding::Class& type,
                         binding::Binding& binding) {
  std::erase_if(type.methods, [&](const Method& method) {
    const binding::Signature signature = method.signature();
    const natives::Signature own{signature.name,
                                 binding::mapped(signature.parameters, binaryNameOf)};
    if (std::ranges::count(described.handWritten, own) == 0) return false;
    binding.leaveOut(method.subject, "A hand-written member has its Java signature.");
    return true;
  });
}

/// Those that an upcall needs, so that a failure among them is the failure of some method.
std::vector<binding::Slot> slotsOfUpcalls(const binding::Class& bodies) {
  std::vector<binding::Slot> slots;
  for (const binding::Upcall& upcall : bodies.upcalls)
    binding::append(slots, java::slotsIn(upcall.body));
  for (const binding::Slot& slot : java::slotsIn(bodies.initializer)) {
    for (const binding::Cell& cell : slot.cells()) {
      if (const cpp::Thunk* thunk = binding::thunkIn(cell)) slots.emplace_back(*thunk);
    }
  }
  return slots;
}

/// Returns why C++ cannot call the class's virtual methods, if so.
std::optional<std::string> planUpcalls(NativeOwner& owner, binding::Binding& binding) {
  const std::vector<natives::Method>& methods = owner.described.methods;
  const std::string name = java::describe(owner.type.type);
  if (owner.described.origin == Origin::Generated &&
      std::ranges::any_of(methods, [](const auto& each) { return !each.override.empty(); })) {
    binding.warnings.push_back(name +
                               " has a hand-written @Virtual method, whose overrides C++ "
                               "does not call. Let Sunda generate that method.");
  }
  if (owner.described.java.kind == JavaKind::Function) {
    const bool isImplemented =
        std::ranges::count(methods, Role::CallbackAllocator, &natives::Method::role) > 0;
    if (const auto reason = isImplemented ? planNativeCallback(owner) : std::nullopt)
      binding.warnings.push_back("Java can pass and call a " + name + ", but not make one. " +
                                 *reason);
  } else if (owner.type.record != nullptr) {
    const auto planned = types::attempt([&] { return planNativeSubclass(owner), true; });
    if (!planned) return "Its class uses " + planned.reason();
  }
  return std::nullopt;
}

void planMethods(NativeOwner& owner, binding::Binding& binding) {
  const std::optional<std::string> obstacle = planUpcalls(owner, binding);
  const std::vector<binding::Slot> upcallSlots = slotsOfUpcalls(owner.bodies);
  for (const natives::Method& method : owner.described.methods) {
    const binding::SubjectId subject = addSubject(method, owner.type.type, binding);
    const bool leadsToUpcalls =
        method.role == Role::Allocator || method.role == Role::CallbackAllocator;
    if (!method.problem.empty() || (leadsToUpcalls && obstacle)) {
      binding.leaveOut(subject, method.problem.empty() ? *obstacle : method.problem);
      continue;
    }
    if (!method.isNative && method.override.empty()) continue;
    auto planned = types::attempt([&] { return planNativeMethod(method, subject, owner); });
    if (!planned) {
      binding.leaveOut(subject, "It uses " + planned.reason());
    } else if (method.isNative) {
      if (leadsToUpcalls) binding::append(planned->needs, upcallSlots);
      addBody(std::move(*planned), method, owner);
    }
  }
}

}  // namespace

binding::Selection withDeclaredClasses(binding::Selection selection,
                                       const natives::Natives& natives) {
  for (const natives::Class& type : natives.classes) {
    if (hasOwnRecord(type)) selection.records.push_back(type.record);
  }
  return selection;
}

void nameDeclaredClasses(binding::Names& names, const natives::Natives& natives) {
  for (const natives::Class& type : natives.classes) {
    if (hasOwnRecord(type)) names.classes.insert_or_assign(type.record, javaTypeOf(type.java));
  }
}

binding::Superclasses withDeclaredSuperclasses(binding::Superclasses agreed,
                                               const binding::Names& names,
                                               const natives::Natives& natives) {
  if (natives.classes.empty()) return agreed;
  std::unordered_map<std::string, const api::Record*> records;
  for (const auto& [record, type] : names.classes) records.emplace(binaryNameOf(type), record);
  for (const natives::Class& type : natives.classes) {
    if (!hasOwnRecord(type)) continue;
    const auto nearest = std::ranges::find_if(
        type.superclasses, [&](const auto& name) { return records.contains(name); });
    agreed[type.record] = nearest == type.superclasses.end() ? nullptr : records.at(*nearest);
  }
  return agreed;
}

void markDeclaredClasses(Assembly& assembly, const natives::Natives& natives) {
  binding::Binding& binding = assembly.binding;
  for (const natives::Class& type : natives.classes) {
    if (hasOwnRecord(type)) assembly.classOf(*type.record).isExternal = true;
  }
  if (!natives.areWholeApi) return;
  for (const java::Type& unused : {binding.global, binding.preset})
    binding.classes.at(unused).isExternal = true;
}

void planNatives(Assembly& assembly, const natives::Natives& natives) {
  if (natives.classes.empty()) return;
  binding::Binding& binding = assembly.binding;
  const NativeClasses classes(natives, assembly.context);
  Assembly scratch(assembly.context, assembly.config);
  for (const natives::Class& described : natives.classes) {
    const java::Type name = javaTypeOf(described.java);
    if (binding.classes.find(name) == nullptr)
      binding.classes.add({.type = name, .isExternal = true});
    binding::Class& type = binding.classes.at(name);
    dropReplacedMethods(described, type, binding);
    if (described.methods.empty() && !hasOwnRecord(described)) continue;
    NativeOwner owner{described, type, binding.classes.add({.type = bodiesClassOf(described)}),
                      classes, scratch};
    planMethods(owner, binding);
    if (hasOwnRecord(described))
      binding::append(owner.bodies.initializer, std::exchange(type.initializer, {}));
    finishBodies(owner);
  }
}

void requireNatives(binding::Binding& binding) {
  std::vector<std::string> failures;
  for (binding::Subject& subject : binding.subjects) {
    if (subject.entry.kind != kSubjectKind) continue;
    subject.java.resize(1);  // Settling has added its body.
    if (!subject.entry.reason.empty())
      failures.push_back(binding::describe(subject.java.front()) + ": " + subject.entry.reason);
  }
  if (failures.empty()) return;
  const std::size_t count = failures.size();
  if (count > kMostListed) {
    failures.resize(kMostListed);
    failures.push_back(fmt::format("and {} more.", count - kMostListed));
  }
  throw InputError(fmt::format("{} native method{} can have no body:\n  {}", count,
                               count == 1 ? "" : "s", binding::join(failures, "\n  ")));
}

std::map<std::string, std::string> reduceToOutline(binding::Binding& candidates) {
  std::map<std::string, std::string> cppTypes;
  for (binding::Class& type : candidates.classes) {
    if (!type.isExternal || type.isInherited) {
      std::string& cpp = cppTypes[binaryNameOf(type.type)];
      if (type.record != nullptr) cpp = type.record->type.cpp;
      if (const std::optional<api::Type>& held = type.standsFor)
        cpp = held->is(api::Type::Kind::Function) ? types::pointerTo(*held).cpp : held->cpp;
    }
    type.initializer.clear();
    type.constants.clear();
    type.methods.clear();
    type.upcallTarget.reset();
  }
  for (const binding::Subject& subject : candidates.subjects) {
    if (subject.entry.kind == "enum" && !subject.java.empty())
      cppTypes[binaryNameOf(subject.java.front().owner)] = subject.entry.name;
  }
  return cppTypes;
}

}  // namespace sunda::plan

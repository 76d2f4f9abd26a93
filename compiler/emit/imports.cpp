#include "emit/imports.hpp"

#include <stdexcept>

#include "binding/runtime_classes.hpp"

namespace sunda::emit {

Package::Package(const binding::Binding& binding) : binding(binding) {
  for (const binding::Class& type : binding.classes) {
    // A class of the unnamed package has no longer name to go by.
    if (type.name().package.empty()) topLevel_.insert(type.name().names.front());
    if (type.name().isNested()) {
      nested_[type.name().outer()].push_back(&type);
    } else if (type.name().package == binding.package) {
      topLevel_.insert(type.name().simple());
    }
  }
}

const std::vector<const binding::Class*>& Package::nestedIn(const binding::Class& type) const {
  static const std::vector<const binding::Class*> none;
  const auto found = nested_.find(type.name());
  return found == nested_.end() ? none : found->second;
}

Imports::Imports(const binding::Class& type, const Package& package)
    : package_(package), ownPackage_(type.name().package) {
  meanings_[type.name().simple()] = java::describe(type.type);
  if (type.runtimeBase) {
    for (const char* name : binding::kClassesInPointer) meanings_[name] = "";
  }
  addMembers(type);
}

void Imports::addMembers(const binding::Class& type) {
  const binding::Binding& binding = package_.binding;
  for (const binding::Class* scope = &type; scope != nullptr;
       scope = binding.classes.baseOf(*scope)) {
    for (const binding::Class* nested : package_.nestedIn(*scope))
      meanings_[nested->name().simple()] = "";
    for (const binding::Constant& constant : scope->constants) variables_.insert(constant.name);
    for (const java::Type& each : scope->interfaces) {
      const binding::Class* interface = binding.classes.find(each);
      if (interface == nullptr) continue;
      for (const binding::Constant& constant : interface->constants)
        variables_.insert(constant.name);
    }
    for (const binding::Enum& enumeration : scope->enums) {
      const bool isGlobal = scope->type == binding.global;
      meanings_[enumeration.name] =
          isGlobal ? java::describe(scope->name().nested(enumeration.name)) : "";
      for (const binding::Enum::Value& value : enumeration.values) variables_.insert(value.name);
    }
  }
  for (const binding::Class* nested : package_.nestedIn(type)) addMembers(*nested);
}

std::string Imports::nameOf(const java::RuntimeClass& type) {
  const std::string name(type.name);
  const std::string package(binding::packageOfRuntimeClass(name));
  if (package.empty()) throw std::logic_error("no runtime class is called " + name);
  const bool isHidden = package_.has(name) || variables_.contains(name);
  return (isHidden ? package + "." + name : use(package, name)) + (type.member.empty() ? "" : ".") +
         std::string(type.member);
}

std::string Imports::nameOf(const java::ClassName& type) {
  named_.insert({type.package, {type.names.front()}});
  // The global class's enums are imported themselves. Other nested types go by their top-level
  // class.
  const java::Type& global = package_.binding.global;
  if (type.isNested() && type.outer() == *global.as<java::ClassName>())
    return use(java::describe(global), type.simple());
  // So are those of an inherited one, whose own name is often that of its package.
  const binding::Class* outer =
      type.isNested() ? package_.binding.classes.find(type.outer()) : nullptr;
  if (outer != nullptr && outer->isInherited && !outer->runtimeBase && !package_.has(type.simple()))
    return use(java::describe(outer->type), type.simple());
  const std::string& outermost = type.names.front();
  const bool isHidden = type.package != package_.binding.package && type.package != ownPackage_ &&
                        package_.has(outermost);
  std::string name = isHidden ? type.package + "." + outermost : use(type.package, outermost);
  for (std::size_t i = 1; i < type.names.size(); ++i) name += "." + type.names[i];
  return name;
}

std::string Imports::use(const std::string& scope, const std::string& name) {
  std::string qualified = scope.empty() ? name : scope + "." + name;
  const auto [meaning, isNew] = meanings_.emplace(name, qualified);
  if (meaning->second != qualified) return qualified;
  if (isNew && scope != ownPackage_ && scope != "java.lang") imported_.insert(qualified);
  return name;
}

}  // namespace sunda::emit

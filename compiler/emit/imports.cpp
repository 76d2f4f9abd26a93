#include "emit/imports.hpp"

#include <algorithm>
#include <stdexcept>

#include "binding/runtime_classes.hpp"
#include "binding/text.hpp"

namespace sunda::emit {

Imports::Imports(const binding::Class& type, const binding::Binding& binding,
                 const std::set<std::string>& packageClasses)
    : binding_(binding), packageClasses_(packageClasses), package_(type.package) {
  meanings_[type.name] = type.path();
  if (!type.runtimeBase.empty()) {
    for (const char* name : {"CustomDeallocator", "Deallocator", "NativeDeallocator", "ReferenceCounter"})
      meanings_[name] = "";
  }
  addMembers(type);
}

void Imports::addMembers(const binding::Class& type) {
  for (const binding::Class* scope = &type; scope != nullptr; scope = scope->base) {
    for (const binding::Class* nested : scope->nested) meanings_[nested->name] = "";
    for (const binding::Constant& constant : scope->constants) variables_.insert(constant.name);
    for (const binding::Enum& enumeration : scope->enums) {
      meanings_[enumeration.name] = scope == binding_.global ? scope->path() + "." + enumeration.name : "";
      for (const binding::Enum::Value& value : enumeration.values) variables_.insert(value.name);
    }
  }
  for (const binding::Class* nested : type.nested) addMembers(*nested);
}

std::string Imports::nameOf(std::string_view marker) {
  const std::string text(marker);
  if (text.find('.') == std::string::npos) {
    const std::string package(binding::packageOfRuntimeClass(text));
    if (package.empty()) throw std::logic_error("no runtime class is called " + text);
    return packageClasses_.contains(text) || variables_.contains(text) ? package + "." + text : use(package, text);
  }
  // The global class's enums are imported themselves; other nested types go by their top-level class.
  std::size_t end = text.find('/');
  if (end != std::string::npos && text.substr(0, end) == binding_.global->path())
    return use(text.substr(0, end), text.substr(end + 1));
  end = std::min(end, text.size());
  const std::size_t dot = text.rfind('.', end);
  std::string nested = text.substr(end);
  std::ranges::replace(nested, '/', '.');
  const std::string package = text.substr(0, dot);
  const std::string name = text.substr(dot + 1, end - dot - 1);
  const bool isHidden = package != binding_.package && package != package_ && packageClasses_.contains(name);
  return (isHidden ? package + "." + name : use(package, name)) + nested;
}

std::string Imports::use(const std::string& package, const std::string& name) {
  std::string qualified = package + "." + name;
  const auto [meaning, isNew] = meanings_.emplace(name, qualified);
  if (meaning->second != qualified) return qualified;
  if (isNew && package != package_ && package != "java.lang") imported_.insert(qualified);
  return name;
}

}  // namespace sunda::emit

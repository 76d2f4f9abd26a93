#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "plan/plan.hpp"

namespace sunda::plan {
namespace {

using binding::Class;

/// Well within a class file's 65,535 constants and a static initialiser's 64 KB.
constexpr std::size_t kMostMembers = 4000;
constexpr std::size_t kBodiesPerClass = 100;

template <class Member>
std::vector<Member> takeSome(std::vector<Member>& members) {
  const auto end = members.begin() + static_cast<std::ptrdiff_t>(std::min(members.size(), kMostMembers));
  std::vector<Member> some(std::make_move_iterator(members.begin()), std::make_move_iterator(end));
  members.erase(members.begin(), end);
  return some;
}

std::string callTo(const Class& type, const binding::Method& method) {
  std::vector<std::string> names;
  std::ranges::transform(method.parameters, std::back_inserter(names), &binding::Parameter::name);
  return fmt::format("{}{}.{}({});", method.result == "void" ? "" : "return ", type.marker(), method.name,
                     binding::join(names));
}

/// The JVM verifies every method of a class before it runs one, so a program should load only the bodies near those
/// that it calls. Each class of bodies extends `part`, so that their names mean what they did there.
void moveBodiesOut(Class& part, binding::Binding& binding) {
  Class* bodies = nullptr;
  int count = 0;
  for (binding::Method& method : part.methods) {
    if (method.body.size() < 2) continue;
    if (bodies == nullptr || bodies->methods.size() == kBodiesPerClass) {
      bodies = &binding.classes.emplace_back(
          Class{.package = part.package,
                .name = fmt::format("{}Bodies{}", part.name, ++count),
                .base = &part,
                .doc = {.note = "Code of the global class, which is loaded only if it is called."}});
    }
    binding::Method& moved = bodies->methods.emplace_back(method);
    moved.doc = {.isDeprecated = method.doc.isDeprecated};
    moved.annotations.clear();
    for (binding::Parameter& parameter : moved.parameters) parameter.annotations.clear();
    method.body = {callTo(*bodies, method)};
  }
}

}  // namespace

void splitGlobalClass(binding::Binding& binding) {
  Class& global = *binding.global;
  // In a class called `sqlite3`, that name could not also mean the struct, nor lead to the package.
  const auto isNamesake = [&](const Class& type) {
    return type.record != nullptr && type.outer == nullptr && type.name == global.name;
  };
  const bool hidesNames = std::ranges::any_of(binding.classes, isNamesake);
  const bool hasManyMethods = global.methods.size() > kMostMembers;
  if (!hidesNames && !hasManyMethods && global.constants.size() <= kMostMembers) return;
  // Hidden methods stay in the package of the hand-written members that call them.
  std::vector<binding::Method> hidden;
  std::ranges::copy_if(global.methods, std::back_inserter(hidden), &binding::Method::isHidden);
  std::erase_if(global.methods, [](const binding::Method& method) { return method.isHidden; });
  // Constants come last, since some call the methods.
  for (int part = 1; !global.methods.empty() || !global.constants.empty(); ++part) {
    Class& superclass =
        binding.classes.emplace_back(Class{.package = binding.internalPackage(),
                                           .name = fmt::format("Globals${}", part),
                                           .base = global.base,
                                           .doc = {.note = "Members of the global class. Use them through that class."},
                                           .methods = takeSome(global.methods)});
    if (global.methods.empty()) superclass.constants = takeSome(global.constants);
    if (hasManyMethods) moveBodiesOut(superclass, binding);
    global.base = &superclass;
  }
  global.methods = std::move(hidden);
}

}  // namespace sunda::plan

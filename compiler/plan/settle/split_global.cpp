// A global class with thousands of methods is more than a class file holds, and slow to load:
//
//     class api extends Globals$2 {}
//     class Globals$2 extends Globals$1 {
//       static Pen find(...) { return Globals$2Bodies7.find(...); }
//     }

#include <fmt/format.h>

#include <algorithm>

#include "plan/phases.hpp"

namespace sunda::plan {
namespace {

using binding::Class;

/// Well within a class file's 65,535 constants and a static initialiser's 64 KB.
constexpr std::size_t kMostMembers = 4000;
constexpr std::size_t kBodiesPerClass = 100;

template <class Member>
std::vector<Member> takeSome(std::vector<Member>& members) {
  const auto end =
      members.begin() + static_cast<std::ptrdiff_t>(std::min(members.size(), kMostMembers));
  std::vector<Member> some(std::make_move_iterator(members.begin()), std::make_move_iterator(end));
  members.erase(members.begin(), end);
  return some;
}

/// Whether its body is more than the call that would take its place.
bool isWorthMoving(const binding::Method& method) {
  return method.body.size() > 1 || method.body.front().parts != nullptr;
}

/// The JVM verifies every method of a class before it runs one, so a program should load only the
/// bodies near those that it calls. Each class of bodies extends `part`, so that their names mean
/// what they did there.
void moveBodiesOut(Class& part, binding::Binding& binding) {
  Class* bodies = nullptr;
  int count = 0;
  for (binding::Method& method : part.methods) {
    if (!isWorthMoving(method)) continue;
    if (bodies == nullptr || bodies->methods.size() == kBodiesPerClass) {
      bodies = &binding.classes.add(
          {.type = java::ClassName{part.name().package,
                                   {fmt::format("{}Bodies{}", part.name().simple(), ++count)}},
           .base = part.type,
           .doc = {.note = "Code of the global class, which is loaded only if it is called."}});
    }
    binding::Method& moved = bodies->methods.emplace_back(method);
    moved.doc = {.isDeprecated = method.doc.isDeprecated};
    moved.annotations.clear();
    for (binding::Parameter& parameter : moved.parameters) parameter.annotations.clear();
    const java::Expr call = java::typeName(bodies->type).call(method.name, method.arguments());
    method.body = {java::forwarding(method.result, call)};
  }
}

}  // namespace

void splitGlobalClass(binding::Binding& binding) {
  Class& global = binding.classes.at(binding.global);
  // In a class called `sqlite3`, that name could not also mean the struct, nor lead to the package.
  const auto isNamesake = [&](const Class& type) {
    return type.record != nullptr && type.name().names == global.name().names;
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
    Class& superclass = binding.classes.add(
        {.type = java::ClassName{binding.internalPackage(), {fmt::format("Globals${}", part)}},
         .base = global.base,
         .doc = {.note = "Members of the global class. Use them through that class."},
         .methods = takeSome(global.methods)});
    if (global.methods.empty()) superclass.constants = takeSome(global.constants);
    if (hasManyMethods) moveBodiesOut(superclass, binding);
    global.base = superclass.type;
  }
  global.methods = std::move(hidden);
}

}  // namespace sunda::plan

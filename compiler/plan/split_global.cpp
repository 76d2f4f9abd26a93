#include <fmt/format.h>

#include <algorithm>

#include "plan/plan.hpp"

namespace sunda::plan {
namespace {

using binding::Class;

/// Well within a class file's 65,535 constants and a static initialiser's 64 KB.
constexpr std::size_t kMostMembers = 4000;

template <class Member>
std::vector<Member> takeSome(std::vector<Member>& members) {
  const auto end = members.begin() + static_cast<std::ptrdiff_t>(std::min(members.size(), kMostMembers));
  std::vector<Member> some(std::make_move_iterator(members.begin()), std::make_move_iterator(end));
  members.erase(members.begin(), end);
  return some;
}

}  // namespace

void splitGlobalClass(binding::Binding& binding) {
  Class& global = *binding.global;
  // In a class called `sqlite3`, that name could not also mean the struct, nor lead to the package.
  const auto isNamesake = [&](const Class& type) {
    return type.record != nullptr && type.outer == nullptr && type.name == global.name;
  };
  const bool hidesNames = std::ranges::any_of(binding.classes, isNamesake);
  if (!hidesNames && global.methods.size() <= kMostMembers && global.constants.size() <= kMostMembers) return;
  // Constants come last, since some call the methods.
  for (int part = 1; !global.methods.empty() || !global.constants.empty(); ++part) {
    Class& superclass =
        binding.classes.emplace_back(Class{.package = binding.internalPackage(),
                                           .name = fmt::format("Globals${}", part),
                                           .base = global.base,
                                           .doc = {.note = "Members of the global class. Use them through that class."},
                                           .methods = takeSome(global.methods)});
    if (global.methods.empty()) superclass.constants = takeSome(global.constants);
    global.base = &superclass;
  }
}

}  // namespace sunda::plan

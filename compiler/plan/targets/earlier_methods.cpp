#include "plan/targets/earlier_methods.hpp"

#include <algorithm>

namespace sunda::plan {

using binding::Method;

EarlierMethods::EarlierMethods(std::span<const binding::Binding> bindings) {
  for (const binding::Binding& binding : bindings) {
    for (const binding::Class& type : binding.classes) {
      if (type.isInterface) continue;
      for (const Method& method : type.methods) {
        if (!method.isConstructor())
          members_.emplace(method.signature(), Member{&method, &type, &binding.classes});
      }
    }
  }
}

bool EarlierMethods::clashWith(const Method& method, const binding::Class& owner,
                               const binding::Classes& classes) const {
  if (members_.empty()) return false;
  const auto canOverride = [](const Method& lower, const Method& upper, const auto& known) {
    return areCalledAlike(lower, upper) && known.isAssignable(lower.result, upper.result);
  };
  const auto [first, last] = members_.equal_range(method.signature());
  return std::any_of(first, last, [&](const auto& each) {
    const auto& [other, otherOwner, otherClasses] = each.second;
    if (otherOwner->type == owner.type)
      return !areCalledAlike(method, *other) || method.result != other->result;
    if (classes.isAssignable(owner.type, otherOwner->type))
      return !canOverride(method, *other, classes);
    return otherClasses->isAssignable(otherOwner->type, owner.type) &&
           !canOverride(*other, method, *otherClasses);
  });
}

bool areCalledAlike(const Method& a, const Method& b) {
  return a.kind == b.kind &&
         std::ranges::equal(a.parameters, b.parameters, {}, &binding::Parameter::type,
                            &binding::Parameter::type);
}

}  // namespace sunda::plan

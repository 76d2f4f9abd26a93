#include "plan/targets/earlier_methods.hpp"

#include <algorithm>

#include "binding/words.hpp"

namespace sunda::plan {
namespace {

using binding::Method;

java::Expr withOwnCallTo(const std::string& name, const java::Expr& value) {
  if (std::holds_alternative<java::node::MethodCall>(value.kind())) return java::callOwn(name);
  return {value.kind(), binding::mapped(value.operands(), [&](const auto& each) {
            return withOwnCallTo(name, each);
          })};
}

}  // namespace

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

void followRenamedGetters(binding::Class& type, const std::string& suffix) {
  for (const Method& method : type.methods) {
    if (!method.subject || !method.name.ends_with(suffix)) continue;
    for (binding::Constant& constant : type.constants) {
      if (constant.subject == method.subject)
        constant.value = withOwnCallTo(method.name, constant.value);
    }
  }
}

bool areCalledAlike(const Method& a, const Method& b) {
  return a.kind == b.kind &&
         std::ranges::equal(a.parameters, b.parameters, {}, &binding::Parameter::type,
                            &binding::Parameter::type);
}

}  // namespace sunda::plan

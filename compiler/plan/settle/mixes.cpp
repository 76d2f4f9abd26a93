#include "plan/settle/mixes.hpp"

#include "plan/settle/inherited.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using java::Expr;

Expr converted(const Source& source, const std::string& name, const java::Type& target) {
  const Expr value = java::variable(name);
  Expr made = source.conversion.with(java::kValue, value);
  if (!source.type.isReference() || !target.isReference()) return made;
  // The method itself knows whether that is an error, or means a default.
  return java::conditional(java::binary(value, java::Operator::Equal, java::kNull), java::kNull,
                           made);
}

}  // namespace

Latecomer converting(Class& owner, const Method& method, const Mix& mix) {
  Latecomer made{.owner = &owner,
                 .method = {.kind = method.kind,
                            .name = method.name,
                            .result = method.result,
                            .parameters = method.parameters,
                            .delegation = method.delegation,
                            .subject = method.subject,
                            .doc = {.cpp = method.doc.cpp, .isDeprecated = method.doc.isDeprecated},
                            .isExtra = true}};
  std::vector<Expr> arguments = method.arguments();
  java::Block body;
  for (std::size_t i = 0; i < mix.size(); ++i) {
    binding::Parameter& parameter = made.method.parameters[i];
    parameter.annotations.clear();
    if (mix[i] == nullptr) continue;
    ++made.conversions;
    if (method.isConstructor()) {
      // Nothing may come before `this(...)` or be around it, so the body is repeated instead.
      body.push_back(java::declare(parameter.type, parameter.name,
                                   converted(*mix[i], parameter.name + "Given$", parameter.type)));
      parameter.name += "Given$";
    } else {
      arguments[i] = converted(*mix[i], parameter.name, parameter.type);
    }
    parameter.type = mix[i]->type;
  }
  if (method.isConstructor()) {
    body.insert(body.end(), method.body.begin(), method.body.end());
  } else {
    body.push_back(java::forwarding(method.result, java::callOwn(method.name, arguments)));
  }
  made.method.body = {
      java::declare(kTemporaries, "temporaries$", java::create(kTemporaries)),
      java::tryFinally(std::move(body),
                       {temporaries().call(method.mayBorrowArguments ? "leave" : "free")})};
  return made;
}

bool competesWithPointer(const Method& method, const Class& owner) {
  return owner.runtimeBase && method.parameters.size() == 1 &&
         (method.isConstructor() || isPointerMethod({method.name, {java::kPointer}}));
}

std::vector<Latecomer> convertingEach(Class& owner, const Method& method, const Sources& sources,
                                      const binding::Classes& classes) {
  std::vector<Latecomer> overloads;
  for (const Source& source : sources.classes) {
    const bool isRelated = classes.isAssignable(source.type, owner.type) ||
                           classes.isAssignable(owner.type, source.type);
    if (!isRelated || !method.isConstructor())
      overloads.push_back(converting(owner, method, {&source}));
  }
  return overloads;
}

}  // namespace sunda::plan

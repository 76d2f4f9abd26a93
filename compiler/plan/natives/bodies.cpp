// A compiled class cannot take generated source. So its bodies go in a class of their own, and the
// Java tool's Rewriting.java has each `native` method call one. For `int Ledger.tax(int pence)`:
//
//     public class Ledger$Bodies$ {
//       static { LIB$.register(Ledger.class, 0); }
//       static int tax$(Ledger this$, int pence) { ... }
//     }

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/natives/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Method;
using java::Expr;

constexpr const char* kSelf = "this$";
constexpr const char* kDispatcherGetter = "dispatcher$";
constexpr java::Step kBlank{java::RuntimeClass{"NativeMethods"}, "blank"};

bool is(const Expr& expression, java::Builtin builtin) {
  const auto* found = std::get_if<java::Builtin>(&expression.kind());
  return found != nullptr && *found == builtin;
}

/// A generated class's upcalls are private to it.
Expr dispatcherOf(binding::Class& generated) {
  if (std::ranges::count(generated.methods, kDispatcherGetter, &Method::name) == 0) {
    generated.methods.push_back({.kind = Method::Kind::Static,
                                 .name = kDispatcherGetter,
                                 .result = java::RuntimeClass{"Dispatcher"},
                                 .body = {java::returning(java::Builtin::Dispatcher)},
                                 .isHidden = true});
  }
  return java::typeName(generated.type).call(kDispatcherGetter);
}

java::Block forBodies(const java::Block& block, const NativeOwner& owner) {
  const auto change = [&](const Expr& expression) -> std::optional<Expr> {
    if (is(expression, java::kThis)) return java::variable(kSelf);
    if (is(expression, java::Builtin::Dispatcher) && !owner.type.isExternal &&
        owner.described.origin == natives::Class::Origin::Generated) {
      return dispatcherOf(owner.type);
    }
    // A hand-written class need not have the constructor that a blank wrapper is made with.
    const auto* creation = std::get_if<java::node::New>(&expression.kind());
    const natives::Class* made = creation != nullptr ? owner.classes.find(creation->type) : nullptr;
    if (made == nullptr || made->origin == natives::Class::Origin::Generated) return std::nullopt;
    return kBlank(java::classLiteral(creation->type));
  };
  return java::rewritten(block, [&](const Expr& each) { return replaced(each, change); });
}

}  // namespace

Expr replaced(const Expr& expression,
              const std::function<std::optional<Expr>(const Expr&)>& change) {
  if (std::optional<Expr> other = change(expression)) return *other;
  if (expression.operands().empty()) return expression;
  return {expression.kind(), binding::mapped(expression.operands(), [&](const Expr& each) {
            return replaced(each, change);
          })};
}

java::Type bodiesClassOf(const natives::Class& owner) {
  return java::ClassName{owner.java.package, {binding::join(owner.java.names, "$") + "$Bodies$"}};
}

void addBody(Method planned, const natives::Method& method, const NativeOwner& owner) {
  Method body{.kind = Method::Kind::Static,
              .name = method.name + (method.isStatic ? "$$" : "$"),
              .result = planned.isConstructor() ? java::Type() : planned.result,
              .body = forBodies(planned.body, owner),
              .needs = std::move(planned.needs),
              .subject = planned.subject,
              .doc = std::move(planned.doc),
              .isHidden = true};
  if (!method.isStatic) body.parameters.push_back({.type = owner.type.type, .name = kSelf});
  for (const binding::Parameter& parameter : planned.parameters)
    body.parameters.push_back({.type = parameter.type, .name = parameter.name});
  owner.bodies.methods.push_back(std::move(body));
}

void finishBodies(const NativeOwner& owner) {
  binding::Class& bodies = owner.bodies;
  bodies.doc.note = "The bodies of another class's native methods. It is no part of the API.";
  for (binding::Upcall& upcall : bodies.upcalls) upcall.body = forBodies(upcall.body, owner);
  bodies.methods.push_back({.kind = Method::Kind::Static,
                            .name = "load$$$",
                            .body = {java::Expr(java::kLibrary).call("ensureLoaded")},
                            .doc = {.note = "That class's initialiser starts with this."},
                            .isHidden = true});
}

}  // namespace sunda::plan

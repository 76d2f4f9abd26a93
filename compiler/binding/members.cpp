#include "binding/members.hpp"

#include "binding/words.hpp"

namespace sunda::binding {

Signature Method::signature() const {
  return {name, mapped(parameters, [](const Parameter& each) { return each.type.erased(); })};
}

std::vector<java::Expr> Method::arguments() const {
  return mapped(parameters, [](const Parameter& each) { return java::variable(each.name); });
}

std::vector<Slot> Method::slots() const {
  std::vector<Slot> all = java::slotsIn(body);
  append(all, needs);
  return all;
}

Method castConstructor(std::string_view note) {
  return {.kind = Method::Kind::Constructor,
          .parameters = {{.type = java::kPointer, .name = "p"}},
          .delegation = java::callConstructor(java::Builtin::Super, {java::variable("p")}),
          .rank = Rank::Fixed,
          .doc = {.note = note}};
}

Method nullConstructor(std::string_view note) {
  return {.kind = Method::Kind::Constructor,
          .delegation = startAsNull(),
          .rank = Rank::Fixed,
          .doc = {.note = note}};
}

java::Expr startAsNull() {
  static const java::Expr call =
      java::callConstructor(java::Builtin::Super, {java::cast(java::kPointer, java::kNull)});
  return call;
}

std::string describe(const Signature& signature) {
  return signature.name + "(" + join(mapped(signature.parameters, java::describe), ",") + ")";
}

}  // namespace sunda::binding

std::size_t std::hash<sunda::binding::Signature>::operator()(
    const sunda::binding::Signature& signature) const {
  std::size_t combined = std::hash<std::string>()(signature.name);
  for (const sunda::java::Type& type : signature.parameters) combined = combined * 31 + type.hash();
  return combined;
}

#include "binding/java/expression.hpp"

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"

namespace sunda::java {
namespace {

/// What a tree has in it. Each node notes this, so that no walk enters a branch in vain.
enum Content : std::uint8_t { kHasHole = 1, kHasScratch = 2, kHasSlot = 4, kHasRequest = 8 };

Type* typeIn(Expr::Kind& kind) {
  if (auto* literal = std::get_if<node::ClassLiteral>(&kind)) return &literal->type;
  if (auto* name = std::get_if<node::TypeName>(&kind)) return &name->type;
  if (auto* creation = std::get_if<node::New>(&kind)) return &creation->type;
  if (auto* array = std::get_if<node::ArrayOf>(&kind)) return &array->element;
  auto* cast = std::get_if<node::Cast>(&kind);
  return cast != nullptr ? &cast->type : nullptr;
}

unsigned contentOf(Expr::Kind& kind) {
  if (std::holds_alternative<Hole>(kind)) return kHasHole;
  if (std::holds_alternative<node::SlotIndex>(kind)) return kHasSlot;
  if (const auto* builtin = std::get_if<Builtin>(&kind))
    return *builtin == kScratch ? kHasScratch : 0;
  if (const auto* call = std::get_if<node::RuntimeCall>(&kind)) {
    const auto* target = std::get_if<Builtin>(&call->step->target);
    return target != nullptr && *target == kScratch ? kHasScratch : 0;
  }
  const Type* type = typeIn(kind);
  return type != nullptr && type->hasRequest() ? kHasRequest : 0;
}

}  // namespace

struct Expr::Node {
  Kind kind;
  std::vector<Expr> operands;
  unsigned content;
};

Expr::Expr(Kind kind, std::vector<Expr> operands) {
  unsigned content = contentOf(kind);
  for (const Expr& operand : operands) content |= operand.node_->content;
  node_ = std::make_shared<const Node>(std::move(kind), std::move(operands), content);
}

Expr::Expr(Builtin builtin) {
  static const auto shared = [] {
    std::vector<Expr> all;
    for (int i = 0; i <= static_cast<int>(Builtin::Dispatcher); ++i)
      all.push_back({Builtin(i), {}});
    return all;
  }();
  node_ = shared[static_cast<std::size_t>(builtin)].node_;
}

const Expr::Kind& Expr::kind() const { return node_->kind; }
const std::vector<Expr>& Expr::operands() const { return node_->operands; }
bool Expr::usesScratch() const { return (node_->content & kHasScratch) != 0; }

std::size_t Expr::count(Hole hole) const {
  if (const auto* own = std::get_if<Hole>(&kind())) return *own == hole ? 1 : 0;
  std::size_t total = 0;
  for (const Expr& operand : operands()) total += operand.count(hole);
  return total;
}

void Expr::collectSlots(std::vector<binding::Slot>& slots) const {
  if ((node_->content & kHasSlot) == 0) return;
  if (const auto* index = std::get_if<node::SlotIndex>(&kind())) slots.push_back(index->slot);
  for (const Expr& operand : operands()) operand.collectSlots(slots);
}

Expr Expr::with(const Fillings& fillings) const {
  if ((node_->content & kHasHole) == 0) return *this;
  if (const auto* hole = std::get_if<Hole>(&kind())) {
    const auto found = std::ranges::find(fillings, *hole, &Fillings::value_type::first);
    return found == fillings.end() ? *this : found->second;
  }
  return {kind(),
          binding::mapped(operands(), [&](const Expr& each) { return each.with(fillings); })};
}

Expr Expr::on(const std::string& name) const {
  return with({{kValue, name == "this" ? kThis : variable(name)}, {kName, text(name)}});
}

Expr Expr::resolved(const std::function<Type(const Type&)>& resolve) const {
  if ((node_->content & kHasRequest) == 0) return *this;
  Kind own = kind();
  if (Type* type = typeIn(own)) *type = resolve(*type);
  return {own,
          binding::mapped(operands(), [&](const Expr& each) { return each.resolved(resolve); })};
}

Expr Expr::call(std::string method, std::vector<Expr> arguments) const {
  arguments.insert(arguments.begin(), *this);
  return {node::MethodCall{std::move(method)}, std::move(arguments)};
}

Expr variable(std::string name) { return {node::Variable{std::move(name)}, {}}; }
Expr text(std::string value) { return {node::Text{std::move(value)}, {}}; }
Expr number(std::int64_t value) { return {node::Integer{value}, {}}; }
Expr boolean(bool value) { return value ? Builtin::True : Builtin::False; }

Expr literal(Primitive type, std::int64_t bits) {
  switch (type) {
    case Primitive::Boolean: return boolean(bits != 0);
    case Primitive::Long: return {node::Integer{bits, type}, {}};
    case Primitive::Byte: return cast(type, number(bits & 0xFF));
    case Primitive::Short:
    case Primitive::Char: return cast(type, number(bits & 0xFFFF));
    default: return number(static_cast<std::int32_t>(bits));
  }
}

Expr classLiteral(const Type& type) { return {node::ClassLiteral{type}, {}}; }
Expr typeName(const Type& type) { return {node::TypeName{type}, {}}; }
Expr cast(const Type& type, const Expr& value) { return {node::Cast{type}, {value}}; }

Expr create(const Type& type, std::vector<Expr> arguments) {
  return {node::New{type}, std::move(arguments)};
}

Expr binary(const Expr& left, Operator op, const Expr& right) {
  return {node::Binary{op}, {left, right}};
}

Expr conditional(const Expr& condition, const Expr& whenTrue, const Expr& whenFalse) {
  return {node::Conditional{}, {condition, whenTrue, whenFalse}};
}

Expr lambda(std::vector<std::string> parameters, const Expr& body) {
  return {node::Lambda{std::move(parameters)}, {body}};
}

Expr methodReference(const Expr& target, std::string_view name) {
  return {node::MethodReference{name}, {target}};
}

Expr callOwn(std::string method, std::vector<Expr> arguments) {
  return {node::MethodCall{.name = std::move(method), .hasTarget = false}, std::move(arguments)};
}

Expr callConstructor(Builtin which, std::vector<Expr> arguments) {
  return Expr(which).call("", std::move(arguments));
}

}  // namespace sunda::java

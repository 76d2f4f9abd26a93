#include "binding/java/statement.hpp"

#include <algorithm>

#include "binding/words.hpp"

namespace sunda::java {
namespace {

using Kind = Statement::Kind;

void collectSlots(const Block& block, std::vector<binding::Slot>& slots) {
  for (const Statement& statement : block) {
    statement.value.collectSlots(slots);
    if (statement.parts == nullptr) continue;
    collectSlots(statement.parts->body, slots);
    collectSlots(statement.parts->otherwise, slots);
  }
}

}  // namespace

Statement::Statement(Kind kind, Expr value, Parts parts)
    : kind(kind), value(std::move(value)), parts(std::make_shared<const Parts>(std::move(parts))) {}

Statement declare(const Type& type, std::string name, const Expr& value) {
  return {Kind::Declare, value, {.type = type, .name = std::move(name)}};
}

Statement assign(const Expr& target, const Expr& value) {
  return {Kind::Assign, value, {.target = target}};
}
Statement returning(const Expr& value) { return {Kind::Return, value}; }
Statement throwing(const Expr& value) { return {Kind::Throw, value}; }

Statement branch(const Expr& condition, Block body, Block otherwise) {
  return {Kind::If, condition, {.body = std::move(body), .otherwise = std::move(otherwise)}};
}

Statement countWhile(const Expr& condition, Block body) {
  return {Kind::Count, condition, {.body = std::move(body)}};
}

Statement forEachIndex(const Expr& array, Block body) {
  return countWhile(binary(counter(), Operator::Less, array.field("length")), std::move(body));
}

Expr counter() { return variable("i"); }

Statement withScratch(const Expr& opening, Block body) {
  return {Kind::WithScratch, opening, {.body = std::move(body)}};
}

Statement tryFinally(Block body, Block last) {
  return {Kind::Try, kNull, {.body = std::move(body), .otherwise = std::move(last)}};
}

Statement forwarding(const Type& result, const Expr& call) {
  return result.isVoid() ? Statement(call) : returning(call);
}

bool usesScratch(const Block& block) {
  return std::ranges::any_of(block, [](const Statement& each) {
    return each.value.usesScratch() ||
           (each.parts != nullptr &&
            (usesScratch(each.parts->body) || usesScratch(each.parts->otherwise)));
  });
}

std::vector<binding::Slot> slotsIn(const Block& block) {
  std::vector<binding::Slot> slots;
  collectSlots(block, slots);
  return slots;
}

Block rewritten(const Block& block, const std::function<Expr(const Expr&)>& change) {
  return binding::mapped(block, [&](const Statement& statement) -> Statement {
    const Statement::Parts* parts = statement.parts.get();
    if (parts == nullptr) return {statement.kind, change(statement.value)};
    return {statement.kind,
            change(statement.value),
            {parts->type, parts->name, change(parts->target), rewritten(parts->body, change),
             rewritten(parts->otherwise, change)}};
  });
}

Block resolved(const Block& block, const std::function<Type(const Type&)>& resolve) {
  return binding::mapped(block, [&](const Statement& statement) -> Statement {
    const Statement::Parts* parts = statement.parts.get();
    if (parts == nullptr) return {statement.kind, statement.value.resolved(resolve)};
    return {statement.kind,
            statement.value.resolved(resolve),
            {resolve(parts->type), parts->name, parts->target, resolved(parts->body, resolve),
             resolved(parts->otherwise, resolve)}};
  });
}

}  // namespace sunda::java

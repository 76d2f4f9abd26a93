#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "binding/java/expression.hpp"

namespace sunda::java {

struct Statement;
using Block = std::vector<Statement>;

/// An immutable statement, which is cheap to copy.
struct Statement {
  enum class Kind : std::uint8_t {
    Evaluate,
    Declare,  ///< `type name = value;`
    Assign,   ///< `target = value;`
    Return,
    Throw,
    If,           ///< `value` is the condition.
    Count,        ///< Runs `body` for `i` from zero, while `value` holds.
    WithScratch,  ///< Runs `body` with the scratch memory that `value` opens.
    Try,          ///< Runs `body`, and then `otherwise` even if that throws.
  };

  /// What only some kinds have.
  struct Parts {
    Type type;
    std::string name;
    Expr target;
    Block body;
    Block otherwise;
  };

  Statement(Expr expression) : value(std::move(expression)) {}
  Statement(Kind kind, Expr value) : kind(kind), value(std::move(value)) {}
  Statement(Kind kind, Expr value, Parts parts);

  Kind kind = Kind::Evaluate;
  Expr value;
  std::shared_ptr<const Parts> parts;
};

Statement declare(const Type& type, std::string name, const Expr& value);
Statement assign(const Expr& target, const Expr& value);
Statement returning(const Expr& value);
Statement throwing(const Expr& value);
Statement branch(const Expr& condition, Block body, Block otherwise = {});
/// A loop whose counter is `counter()`.
Statement countWhile(const Expr& condition, Block body);
/// The same, over the indices of an array.
Statement forEachIndex(const Expr& array, Block body);
Expr counter();
Statement withScratch(const Expr& opening, Block body);
Statement tryFinally(Block body, Block last);
/// Returns the value of a call, unless its type is `void`.
Statement forwarding(const Type& result, const Expr& call);

bool usesScratch(const Block& block);
/// From first to last, with repeats.
std::vector<binding::Slot> slotsIn(const Block& block);
/// With `change` applied to each expression in it.
Block rewritten(const Block& block, const std::function<Expr(const Expr&)>& change);
/// See Expr::resolved.
Block resolved(const Block& block, const std::function<Type(const Type&)>& resolve);

}  // namespace sunda::java

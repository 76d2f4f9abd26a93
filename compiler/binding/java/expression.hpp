#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "binding/java/type.hpp"
#include "binding/native/slot.hpp"

/// The Java side of a binding, as trees.
///
/// A conversion is an expression with holes. This one checks a wrapper, and gives its address:
///
///     Expr word = step::address(kValue, kName);
///     word.with({{kValue, variable("pen")}, {kName, text("pen")}});
///     // emit/ prints: Args.address(pen, "pen")
namespace sunda::java {

struct Step;

struct Hole {
  enum class Role : std::uint8_t {
    Value,     ///< What a conversion converts.
    Name,      ///< The parameter's name, for messages.
    Source,    ///< The wrapper that a result came from, or `null`.
    Word,      ///< The word that an upcall's argument was made from.
    Self,      ///< The receiver's word.
    Argument,  ///< The word of the argument at `index`.
  };

  Role role;
  std::size_t index = 0;

  bool operator==(const Hole&) const = default;
};

inline constexpr Hole kValue{Hole::Role::Value};
inline constexpr Hole kName{Hole::Role::Name};
inline constexpr Hole kSource{Hole::Role::Source};
inline constexpr Hole kWord{Hole::Role::Word};
inline constexpr Hole kSelf{Hole::Role::Self};
constexpr Hole argument(std::size_t index) { return {Hole::Role::Argument, index}; }

/// What generated code always has at hand.
enum class Builtin : std::uint8_t {
  This,
  Super,
  Null,
  True,
  False,
  Library,     ///< The binding's native library.
  Scratch,     ///< The call's scratch memory. A body that uses it must open it.
  Frame,       ///< An upcall's arguments.
  Dispatcher,  ///< What serves this class's upcalls.
};

enum class Operator : std::uint8_t { Times, Plus, Minus, Less, Equal, NotEqual, And, Or };

/// The kinds of expression. Each comment lists the operands.
namespace node {

struct Variable {
  std::string name;
  bool operator==(const Variable&) const = default;
};
struct Text {
  std::string value;
  bool operator==(const Text&) const = default;
};
struct Integer {
  std::int64_t value;
  Primitive type = Primitive::Int;
  bool isHash = false;  ///< Only its bits matter.
  bool operator==(const Integer&) const = default;
};
struct Floating {
  double value;
  Primitive type;
  /// By their bits, so that a NaN equals itself, and zero does not equal minus zero.
  bool operator==(const Floating& other) const {
    return type == other.type &&
           std::bit_cast<std::uint64_t>(value) == std::bit_cast<std::uint64_t>(other.value);
  }
};
struct ClassLiteral {
  Type type;
  bool operator==(const ClassLiteral&) const = default;
};
/// The object.
struct Field {
  std::string name;
  bool operator==(const Field&) const = default;
};
/// The array and the index.
struct Element {
  bool operator==(const Element&) const = default;
};
/// The arguments.
struct RuntimeCall {
  const Step* step;
  bool operator==(const RuntimeCall&) const = default;
};
/// The object if `hasTarget`, then the arguments. With no name, it is `this(...)` or `super(...)`.
struct MethodCall {
  std::string name;
  bool hasTarget = true;
  bool operator==(const MethodCall&) const = default;
};
/// A class, as the target of a static call or a method reference.
struct TypeName {
  Type type;
  bool operator==(const TypeName&) const = default;
};
/// The arguments for the Java method that an upcall runs, whose name is settled later.
struct OverrideCall {
  bool operator==(const OverrideCall&) const = default;
};
/// The index of a slot.
struct SlotIndex {
  binding::Slot slot;
  bool operator==(const SlotIndex&) const = default;
};
/// The constructor's arguments, or an array's length.
struct New {
  Type type;
  bool operator==(const New&) const = default;
};
/// The elements.
struct ArrayOf {
  Type element;
  bool operator==(const ArrayOf&) const = default;
};
/// The value.
struct Cast {
  Type type;
  bool operator==(const Cast&) const = default;
};
/// Left and right.
struct Binary {
  Operator op;
  bool operator==(const Binary&) const = default;
};
/// The condition and the two values.
struct Conditional {
  bool operator==(const Conditional&) const = default;
};
/// The body.
struct Lambda {
  std::vector<std::string> parameters;
  bool operator==(const Lambda&) const = default;
};
/// The target.
struct MethodReference {
  std::string_view name;
  bool operator==(const MethodReference&) const = default;
};

}  // namespace node

/// An immutable tree, which is cheap to copy.
class Expr {
 public:
  using Kind = std::variant<Hole, Builtin, node::Variable, node::Text, node::Integer,
                            node::Floating, node::ClassLiteral, node::Field, node::Element,
                            node::RuntimeCall, node::MethodCall, node::TypeName, node::OverrideCall,
                            node::SlotIndex, node::New, node::ArrayOf, node::Cast, node::Binary,
                            node::Conditional, node::Lambda, node::MethodReference>;
  using Fillings = std::vector<std::pair<Hole, Expr>>;

  Expr() : Expr(Builtin::Null) {}
  Expr(Hole hole) : Expr(hole, {}) {}
  Expr(Builtin builtin);
  Expr(const binding::Slot& slot) : Expr(node::SlotIndex{slot}, {}) {}
  Expr(Kind kind, std::vector<Expr> operands);

  [[nodiscard]] const Kind& kind() const;
  [[nodiscard]] const std::vector<Expr>& operands() const;
  [[nodiscard]] bool usesScratch() const;
  [[nodiscard]] std::size_t count(Hole hole) const;
  /// Adds the slots that it uses, from left to right.
  void collectSlots(std::vector<binding::Slot>& slots) const;

  /// Fills holes in one pass, so that those in a filling stay open.
  [[nodiscard]] Expr with(const Fillings& fillings) const;
  [[nodiscard]] Expr with(Hole hole, Expr filling) const {
    return with({{hole, std::move(filling)}});
  }
  /// With a variable as the value, and its name as the name.
  [[nodiscard]] Expr on(const std::string& variable) const;
  /// With `resolve` applied to each type that has a ClassRequest.
  [[nodiscard]] Expr resolved(const std::function<Type(const Type&)>& resolve) const;

  [[nodiscard]] Expr call(std::string method, std::vector<Expr> arguments = {}) const;
  [[nodiscard]] Expr field(std::string name) const {
    return {node::Field{std::move(name)}, {*this}};
  }
  Expr operator[](const Expr& index) const { return {node::Element{}, {*this, index}}; }

 private:
  struct Node;
  std::shared_ptr<const Node> node_;
};

inline constexpr Builtin kThis = Builtin::This;
inline constexpr Builtin kNull = Builtin::Null;
inline constexpr Builtin kLibrary = Builtin::Library;
inline constexpr Builtin kScratch = Builtin::Scratch;

Expr variable(std::string name);
Expr text(std::string value);
Expr number(std::int64_t value);
Expr boolean(bool value);
/// A literal of an integer type or `boolean`, with these bits.
Expr literal(Primitive type, std::int64_t bits);
Expr classLiteral(const Type& type);
Expr typeName(const Type& type);
Expr create(const Type& type, std::vector<Expr> arguments = {});
Expr cast(const Type& type, const Expr& value);
Expr binary(const Expr& left, Operator op, const Expr& right);
Expr conditional(const Expr& condition, const Expr& whenTrue, const Expr& whenFalse);
Expr lambda(std::vector<std::string> parameters, const Expr& body);
Expr methodReference(const Expr& target, std::string_view name);
/// A method of the class that the code is in.
Expr callOwn(std::string method, std::vector<Expr> arguments = {});
/// `this(...)` or `super(...)`.
Expr callConstructor(Builtin which, std::vector<Expr> arguments);

}  // namespace sunda::java

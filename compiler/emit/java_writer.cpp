#include "emit/java_writer.hpp"

#include <array>
#include <cmath>
#include <span>
#include <stdexcept>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "emit/java_literals.hpp"

namespace sunda::emit {
namespace {

namespace node = java::node;
using java::Expr;

/// How tightly an expression binds, loosest first.
enum class Precedence : std::uint8_t {
  Conditional,
  Or,
  And,
  Equality,
  Relation,
  Sum,
  Product,
  Cast,
  Primary
};

struct Operator {
  std::string_view symbol;
  Precedence precedence;
};

/// In the order of java::Operator.
constexpr std::array<Operator, 8> kOperators{{
    {" * ", Precedence::Product},
    {" + ", Precedence::Sum},
    {" - ", Precedence::Sum},
    {" < ", Precedence::Relation},
    {" == ", Precedence::Equality},
    {" != ", Precedence::Equality},
    {" && ", Precedence::And},
    {" || ", Precedence::Or},
}};

/// In the order of java::Builtin.
constexpr std::array<std::string_view, 9> kBuiltins{
    "this", "super", "null", "true", "false", "LIB$", "scratch$", "frame$", "Upcalls$.INSTANCE"};

const Operator& operatorOf(const node::Binary& binary) {
  return kOperators.at(static_cast<std::size_t>(binary.op));
}

Precedence precedenceOf(const Expr& expression) {
  const Expr::Kind& kind = expression.kind();
  if (const auto* binary = std::get_if<node::Binary>(&kind)) return operatorOf(*binary).precedence;
  if (std::holds_alternative<node::Cast>(kind)) return Precedence::Cast;
  const bool isLoosest =
      std::holds_alternative<node::Conditional>(kind) || std::holds_alternative<node::Lambda>(kind);
  return isLoosest ? Precedence::Conditional : Precedence::Primary;
}

Precedence tighterThan(Precedence precedence) {
  return static_cast<Precedence>(static_cast<int>(precedence) + 1);
}

}  // namespace

/// Writes one node of an expression, by its kind.
class JavaWriter::Expressions {
 public:
  Expressions(JavaWriter& out, std::span<const Expr> operands) : out_(out), operands_(operands) {}

  void operator()(java::Hole) const {
    throw std::logic_error("a hole in a Java expression was never filled");
  }

  void operator()(java::Builtin builtin) const {
    out_.usesLibrary_ |= builtin == java::kLibrary;
    out_.add(kBuiltins.at(static_cast<std::size_t>(builtin)));
  }

  void operator()(const node::Variable& variable) const { out_.add(variable.name); }
  void operator()(const node::Text& text) const { out_.add(stringLiteral(text.value)); }
  void operator()(const node::Integer& integer) const { out_.add(integerLiteral(integer)); }

  void operator()(const node::Floating& floating) const {
    const java::Type box = java::Type(floating.type).boxed();
    if (std::isnan(floating.value)) return out_.add(box, ".NaN");
    if (std::isinf(floating.value))
      return out_.add(box, floating.value > 0 ? ".POSITIVE_INFINITY" : ".NEGATIVE_INFINITY");
    out_.add(floatingLiteral(floating));
  }

  void operator()(const node::ClassLiteral& literal) const { out_.add(literal.type, ".class"); }
  void operator()(const node::TypeName& name) const { out_.add(name.type); }
  void operator()(const node::SlotIndex& index) const {
    out_.add(std::to_string(out_.layout_.indices.at(index.slot)));
  }

  void operator()(const node::Field& field) const {
    operand(0, Precedence::Primary);
    out_.add(".", field.name);
  }

  void operator()(node::Element) const {
    operand(0, Precedence::Primary);
    out_.add("[", operands_[1], "]");
  }

  void operator()(const node::RuntimeCall& call) const {
    std::visit([&](const auto& target) { out_.add(target); }, call.step->target);
    out_.add(".", call.step->method);
    out_.calls_.emplace(call.step->method);
    arguments(operands_);
  }

  void operator()(const node::MethodCall& call) const {
    if (call.hasTarget) operand(0, Precedence::Primary);
    out_.add(call.hasTarget && !call.name.empty() ? "." : "", call.name);
    out_.calls_.emplace(call.name);
    arguments(operands_.subspan(call.hasTarget ? 1 : 0));
  }

  void operator()(node::OverrideCall) const {
    out_.add("self$.", out_.overriding_);
    arguments(operands_);
  }

  void operator()(const node::New& creation) const {
    // The length goes in the first brackets: `new int[n][]`.
    java::Type element = creation.type;
    std::string brackets;
    for (; element.is<java::Array>(); element = java::Type(element.as<java::Array>()->element)) {
      brackets += brackets.empty() ? "]" : "[]";
    }
    out_.add("new ", element);
    if (brackets.empty()) return arguments(operands_);
    out_.add("[", operands_[0], brackets);
  }

  void operator()(const node::ArrayOf& array) const {
    out_.add("new ", array.element, "[] ");
    arguments(operands_, "{", "}");
  }

  void operator()(const node::Cast& cast) const {
    out_.add("(", cast.type, ") ");
    operand(0, Precedence::Cast);
  }

  void operator()(const node::Binary& binary) const {
    const Operator& op = operatorOf(binary);
    operand(0, op.precedence);
    out_.add(op.symbol);
    operand(1, tighterThan(op.precedence));
  }

  void operator()(node::Conditional) const {
    operand(0, tighterThan(Precedence::Conditional));
    out_.add(" ? ", operands_[1], " : ", operands_[2]);
  }

  void operator()(const node::Lambda& lambda) const {
    const std::string names = binding::join(lambda.parameters);
    out_.add(lambda.parameters.size() == 1 ? names : "(" + names + ")", " -> ", operands_[0]);
  }

  void operator()(const node::MethodReference& reference) const {
    out_.add(operands_[0], "::", reference.name);
    out_.calls_.emplace(reference.name);
  }

 private:
  /// In parentheses if it binds less tightly than `least`.
  void operand(std::size_t index, Precedence least) const {
    const bool isLoose = precedenceOf(operands_[index]) < least;
    out_.add(isLoose ? "(" : "", operands_[index], isLoose ? ")" : "");
  }

  void arguments(std::span<const Expr> all, const char* opening = "(",
                 const char* closing = ")") const {
    out_.add(opening);
    out_.list(all, [&](const Expr& each) { out_.add(each); });
    out_.add(closing);
  }

  JavaWriter& out_;
  std::span<const Expr> operands_;
};

void JavaWriter::write(const Expr& expression) {
  std::visit(Expressions(*this, expression.operands()), expression.kind());
}

void JavaWriter::write(const java::Type& type) {
  if (const auto* primitive = type.as<java::Primitive>()) return write(java::keywordOf(*primitive));
  if (const auto* runtime = type.as<java::RuntimeClass>()) return write(*runtime);
  if (const auto* name = type.as<java::ClassName>()) return write(imports_.nameOf(*name));
  if (const auto* array = type.as<java::Array>()) return add(array->element, "[]");
  const auto* generic = type.as<java::Generic>();
  if (generic == nullptr) throw std::logic_error("no class was made for " + java::describe(type));
  add(generic->raw, "<");
  list(generic->arguments, [&](const java::Type& each) { write(each); });
  write(">");
}

void JavaWriter::write(const java::Annotation& annotation) {
  add("@", java::RuntimeClass{annotation.name});
  if (annotation.elements.empty()) return;
  write("(");
  list(annotation.elements,
       [&](const auto& each) { add(each.first, each.first.empty() ? "" : " = ", each.second); });
  write(")");
}

void JavaWriter::indent() {
  ++depth_;
  isAtBlockStart_ = true;
}

void JavaWriter::close() {
  --depth_;
  line("}");
}

void JavaWriter::separate() {
  if (!isAtBlockStart_) write("\n");
}

void JavaWriter::statements(const java::Block& block) {
  for (const java::Statement& each : block) statement(each);
}

void JavaWriter::statements(const java::Block& block, std::string_view overriding) {
  overriding_ = overriding;
  statements(block);
}

void JavaWriter::statement(const java::Statement& statement) {
  using enum java::Statement::Kind;
  const Expr& value = statement.value;
  const java::Statement::Parts* parts = statement.parts.get();
  switch (statement.kind) {
    case Evaluate: return line(value, ";");
    case Declare: return line(parts->type, " ", parts->name, " = ", value, ";");
    case Assign: return line(parts->target, " = ", value, ";");
    case Return: return line("return ", value, ";");
    case Throw: return line("throw ", value, ";");
    case If: open("if (", value, ")"); break;
    case Count:
      open("for (int ", java::counter(), " = 0; ", value, "; ", java::counter(), "++)");
      break;
    case WithScratch:
      open("try (", java::RuntimeClass{"Scratch"}, " ", java::kScratch, " = ", value, ")");
      break;
    case Try: open("try"); break;
  }
  statements(parts->body);
  // Each further branch of a chain is the only statement of the `else` before it.
  while (statement.kind == If && parts->otherwise.size() == 1 &&
         parts->otherwise.front().kind == If) {
    --depth_;
    open("} else if (", parts->otherwise.front().value, ")");
    parts = parts->otherwise.front().parts.get();
    statements(parts->body);
  }
  if (!parts->otherwise.empty()) {
    --depth_;
    open(statement.kind == Try ? "} finally" : "} else");
    statements(parts->otherwise);
  }
  close();
}

}  // namespace sunda::emit

// A program does not know whether `a != b` is a member or a free function, so Java has each free
// operator as a method too. It has no thunk of its own:
//
//     public boolean notEquals(Cursor right) { return Operators$.notEquals(this, right); }
//
// That class only extends the global one, whose own name a parameter or a class could hide.

#include "plan/settle/latecomers.hpp"
#include "plan/settle/parts.hpp"

namespace sunda::plan {
namespace {

using binding::Method;

/// `equals(Object)` keeps the calls that it answers rightly, and those that expect a `boolean`.
bool isLeftToObject(const Method& function) {
  return function.name == "equals" && function.parameters.size() == 2 &&
         (function.result != java::Primitive::Boolean ||
          function.parameters[0].type == function.parameters[1].type);
}

Method asMethod(const Method& function, const java::Type& operators) {
  std::vector<java::Expr> arguments = function.arguments();
  arguments.front() = java::kThis;
  const java::Expr call = java::typeName(operators).call(function.name, std::move(arguments));
  return {.name = function.name,
          .result = function.result,
          .parameters = {function.parameters.begin() + 1, function.parameters.end()},
          .body = {java::forwarding(function.result, call)},
          .subject = function.subject,
          .doc = function.doc,
          .isExtra = true,
          .mayBorrowArguments = function.mayBorrowArguments};
}

}  // namespace

void addOperatorMethods(binding::Binding& binding) {
  const java::Type operators = java::ClassName{binding.internalPackage(), {"Operators$"}};
  std::vector<Latecomer> latecomers;
  for (const Method& function : binding.classes.at(binding.global).methods) {
    if (!function.subject || !binding[*function.subject].isOperatorOfClass ||
        function.parameters.empty() || function.isHidden || isLeftToObject(function)) {
      continue;
    }
    const java::Type& operand = function.parameters.front().type;
    const binding::Class* owner = binding.classes.find(operand);
    if (owner != nullptr && owner->record != nullptr && !owner->isInherited)
      latecomers.push_back({&binding.classes.at(operand), asMethod(function, operators)});
  }
  if (latecomers.empty()) return;
  binding.classes.add({.type = operators, .base = binding.global});
  admit(std::move(latecomers), binding);
}

}  // namespace sunda::plan

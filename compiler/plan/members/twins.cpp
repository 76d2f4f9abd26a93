// Java has one method for two overloads that differ only by `const`:
//
//     Item& Cart::at(int i) { changed = true; return items[i]; }
//     const Item& Cart::at(int i) const;
//
// The first would write to a constant. So its thunk takes one more word, which says that the
// receiver is one, and then calls the second. Either way, a constant's item is a constant.

#include "plan/members/twins.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "binding/java/identifiers.hpp"
#include "binding/java/steps.hpp"
#include "types/common/shapes.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using cpp::code;
using Kind = api::Type::Kind;

constexpr java::Step kIsConstant{java::RuntimeClass{"Constness"}, "isConstant"};

struct Twin {
  const Function* function = nullptr;
  std::optional<std::size_t> parameter;  ///< The one that it has as const. Nothing for `this`.
};

bool isConstFormOf(const api::Type& type, const api::Type& other) {
  return type.isIndirect() && type.kind == other.kind && !type.is(Kind::RvalueReference) &&
         type.target().cpp == other.target().cpp && type.target().isConst &&
         !other.target().isConst;
}

/// Nothing unless `other` is the same but for one more `const`.
std::optional<Twin> asConstTwin(const Function& other, const Function& function) {
  if (other.name != function.name || other.cpp != function.cpp || other.kind != function.kind ||
      other.access != api::Access::Public || (function.isConst && !other.isConst) ||
      other.parameters.size() != function.parameters.size() || other.isRvalueQualified) {
    return std::nullopt;
  }
  Twin twin{&other, std::nullopt};
  int differences = other.isConst == function.isConst ? 0 : 1;
  for (std::size_t i = 0; i < function.parameters.size(); ++i) {
    const api::Parameter& own = function.parameters[i];
    if (own.hasDefault != other.parameters[i].hasDefault) return std::nullopt;
    if (own.type.cpp == other.parameters[i].type.cpp) continue;
    if (!isConstFormOf(other.parameters[i].type, own.type)) return std::nullopt;
    twin.parameter = i;
    ++differences;
  }
  return differences == 1 ? std::optional(twin) : std::nullopt;
}

std::optional<Twin> constTwinOf(const Function& function, const Assembly& assembly) {
  const bool isFree = function.kind == Function::Kind::Free;
  for (const Function& other :
       isFree ? assembly.context.api().functions : function.parent->functions) {
    if (const std::optional<Twin> twin = asConstTwin(other, function)) return twin;
  }
  return std::nullopt;
}

/// Whether its parameters stay as they are, and none becomes Java's receiver or is left out.
bool keepsItsParameters(const Function& function, const Assembly& assembly) {
  const auto namesFile = [&](const config::Rule& rule) {
    return rule.cppMembers && *rule.cppMembers == function.location.file;
  };
  return function.friendOf.empty() && function.operatorSymbol != "<=>" &&
         std::ranges::none_of(function.parameters, &api::Parameter::hasDefault) &&
         std::ranges::none_of(assembly.config.rules, namesFile);
}

/// The function's own call, with that receiver or argument made const.
cpp::Code callOf(const Twin& twin, const cpp::Code& call, const Function& function) {
  if (!twin.parameter) {
    return call.with(cpp::kSelf,
                     code("static_cast<const {}&>({})", function.parent->type.cpp, cpp::kSelf));
  }
  std::vector<cpp::Code> arguments;
  for (const api::Parameter& parameter : twin.function->parameters) {
    const cpp::Hole argument = cpp::argument(arguments.size());
    arguments.push_back(arguments.size() == twin.parameter
                            ? code("static_cast<{}>({})", parameter.type.cpp, argument)
                            : argument);
  }
  return call.with(cpp::kArguments, cpp::list(arguments));
}

java::Expr subjectOf(const Twin& twin, const Function& function) {
  if (!twin.parameter) return java::kThis;
  const std::string& name = function.parameters[*twin.parameter].name;
  return java::variable(name.empty() ? fmt::format("arg{}", *twin.parameter)
                                     : java::parameterName(name));
}

bool canBeConstant(const Twin& twin, const Function& function, const types::Context& context) {
  if (!twin.parameter) return types::canBeConstant(*function.parent, context);
  const api::Type& target = function.parameters[*twin.parameter].type.target();
  return target.is(Kind::Primitive) || target.is(Kind::Void) ||
         (target.is(Kind::Record) && context.hasClass(target.record) &&
          types::canBeConstant(*target.record, context));
}

}  // namespace

void planTwin(types::Callable& callable, const Function& function, const Assembly& assembly) {
  if ((!function.views.hasReceiverTwin && !function.views.hasArgumentTwin) ||
      function.kind == Function::Kind::Constructor || function.kind == Function::Kind::Friend ||
      function.isVariadic || function.isRvalueQualified) {
    return;
  }
  const std::optional<Twin> twin = constTwinOf(function, assembly);
  const api::Type& constResult = (twin ? *twin->function : function).result;
  callable.views.isResultAsConst =
      function.views.hasReceiverTwin && (!constResult.isIndirect() || constResult.target().isConst);
  // Such a binding's published methods must not come to need another symbol.
  if (!twin || (assembly.config.hasNameTable && !twin->function->hasBody) ||
      !canBeConstant(*twin, function, assembly.context) ||
      (twin->parameter && !keepsItsParameters(function, assembly))) {
    return;
  }
  const cpp::Code plain = callable.expressions.front();
  cpp::Code forConstant = callOf(*twin, plain, function);
  if (isConstFormOf(constResult, function.result)) {
    forConstant = code("const_cast<{}>({})", function.result.cpp, forConstant);
  } else if (constResult.cpp != function.result.cpp) {
    return;
  }
  callable.extraWord =
      java::toWord(java::Primitive::Boolean, kIsConstant(subjectOf(*twin, function)));
  callable.expressions.insert(callable.expressions.begin(),
                              code("({} != 0 ? {} : {})", cpp::kExtra, forConstant, plain));
}

}  // namespace sunda::plan

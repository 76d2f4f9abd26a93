// For `int oven_set(oven* o, int option, ...)`, Java passes one more word, and C++ spreads it:
//
//     VariableArguments.kept(scratch$, arguments, "arguments", LIB$, o,
//                            VariableArguments.place(0x5e, option))
//
//     sunda::VariableArguments sundaRest(a2, 2, 0);
//     (::oven_set)(sunda::to<::oven*>(a0), sunda::to<int>(a1), SUNDA_SPREAD(sundaRest))

#include "types/calls/variable_arguments.hpp"

#include <fmt/format.h>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"

namespace sunda::types {
namespace {

using java::Expr;
using java::Step;
using Kind = api::Type::Kind;

constexpr java::RuntimeClass kVariableArguments{"VariableArguments"};
/// (scratch, arguments, name). `kept` also takes (library, keeper, place).
constexpr Step kLent{kVariableArguments, "lent"};
constexpr Step kKept{kVariableArguments, "kept"};
constexpr Step kPlace{kVariableArguments, "place"};

/// No calling convention passes more of one object in floating-point registers.
constexpr int kMostDoublesOfObject = 4;

bool isFloating(const api::Type& type) {
  using enum api::Primitive;
  return type.is(Float) || type.is(Double) || type.is(LongDouble);
}

/// Whether each calling convention has its own way to pass it.
bool isIrregular(const api::Type& type) {
  return type.is(Kind::Record) || type.is(Kind::MemberPointer) ||
         type.is(api::Primitive::LongDouble);
}

/// The receiver, the handle of a function in C's style, or else the library.
Expr keeperOf(const Call& call, const Overload& overload) {
  const Callable& callable = call.callable;
  if (callable.kind != binding::Method::Kind::Static) return java::kThis;
  if (call.arguments.empty() || !overload.arguments.front().isObject ||
      call.arguments.front().makesTemporary) {
    return java::kNull;
  }
  const api::Type& first = callable.parameters.front().type;
  const bool isHandle = first.isIndirect() && !first.target().isConst &&
                        (first.target().is(Kind::Void) || first.target().is(Kind::Record));
  return isHandle ? java::variable(call.names.front()) : Expr(java::kNull);
}

/// Each option of a `setopt` has a place of its own, so that setting one never lets another go.
Expr placeOf(const Call& call, const Overload& overload) {
  const Callable& callable = call.callable;
  const std::uint64_t hash = binding::hashOf(
      fmt::format("{} {} ...", groupOf(call.owner.type), callable.expressions.front().hash()));
  Expr place(
      java::node::Integer{static_cast<std::int64_t>(hash), java::Primitive::Long, /*isHash=*/true},
      {});
  if (call.arguments.empty()) return place;
  const api::Type& option = callable.parameters.back().type;
  const Expr word = overload.arguments.back().word.on(call.names.back());
  const bool isOption =
      option.is(Kind::Enum) || option.is(api::Primitive::Int32) || option.is(api::Primitive::CLong);
  return isOption ? kPlace(place, word) : place;
}

}  // namespace

Expr variableArgumentsWord(const Call& call, const Overload& overload) {
  if (call.varargsName.empty()) return java::literal(java::Primitive::Long, 0);
  const Expr arguments = java::variable(call.varargsName);
  const Expr name = java::text(call.varargsName);
  if (!call.callable.variableArguments.value_or(VariableArguments{}).areKept)
    return kLent(java::kScratch, arguments, name);
  return kKept(java::kScratch, arguments, name, java::kLibrary, keeperOf(call, overload),
               placeOf(call, overload));
}

cpp::Code variableArgumentsDeclaration(const Call& call, cpp::Hole word) {
  const Callable& callable = call.callable;
  bool isRegular = callable.variableArguments.value_or(VariableArguments{}).followParameters &&
                   !call.isConstructor() && !isIrregular(callable.result);
  int words = call.hasReceiver() ? 1 : 0;
  int doubles = 0;
  for (const api::Parameter& parameter : callable.parameters) {
    isRegular &= !isIrregular(parameter.type);
    if (parameter.type.is(Kind::Record)) doubles += kMostDoublesOfObject;
    ++(isFloating(parameter.type) ? doubles : words);
  }
  return cpp::code("sunda::VariableArguments sundaRest({}, {}, {})", word,
                   isRegular ? cpp::Code(words) : cpp::Code("sunda::kUnknownWords"), doubles);
}

cpp::Code spreadVariableArguments() { return "SUNDA_SPREAD(sundaRest)"; }

}  // namespace sunda::types

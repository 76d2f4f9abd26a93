// `operator unsigned() const` is the method `asInt()`. C++ also passes its result for a `long`, a
// `float` or a `double`, and Java would widen it with the wrong sign. So C++ does the widening, in
// the hidden methods `asLong$()`, `asFloat$()` and `asDouble$()`.

#include "plan/members/conversion_operators.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "binding/words.hpp"
#include "plan/settle/latecomers.hpp"
#include "types/common/primitive.hpp"
#include "types/common/text.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using api::Primitive;
using binding::Converts;
using Kind = api::Type::Kind;

struct Number {
  Primitive primitive;
  const char* cpp;
  std::uint64_t size;
};

/// In the order that Java widens them.
constexpr std::array<Number, 6> kNumbers{{{Primitive::Int8, "signed char", 1},
                                          {Primitive::Int16, "short", 2},
                                          {Primitive::Int32, "int", 4},
                                          {Primitive::Int64, "long long", 8},
                                          {Primitive::Float, "float", 4},
                                          {Primitive::Double, "double", 8}}};

bool isImplicitOperator(const Function& function) {
  return function.kind == Function::Kind::Conversion && !function.isExplicit &&
         !function.isRvalueQualified && function.access == api::Access::Public;
}

/// The place in kNumbers of what an operator gives, or their count if that is no number.
std::size_t widthOf(const Function& function) {
  const api::Type& type = function.result.value();
  if (!type.is(Kind::Primitive) || !types::isPassedAsValue(function.result)) return kNumbers.size();
  const auto isSame = [&](const Number& each) {
    return types::javaTypesOf(each.primitive).value == types::javaTypesOf(type.primitive).value;
  };
  return static_cast<std::size_t>(std::ranges::find_if(kNumbers, isSame) - kNumbers.begin());
}

bool givesText(const Function& function, const types::Context& context) {
  return types::textUnitOf(function.result, context) == Primitive::Char;
}

/// Whether C++ calls `other` for some parameter that Java would fill from `function`.
bool isRivalNumber(const Function& function, const Function& other) {
  const api::Type& own = function.result.value();
  const api::Type& rival = other.result.value();
  if (widthOf(function) == kNumbers.size() || !rival.is(Kind::Primitive)) return false;
  if (widthOf(other) == widthOf(function))
    return own.primitive != rival.primitive || own.isUnsigned != rival.isUnsigned;
  // For an `int`, C++ would sooner promote a narrower integer than convert an `unsigned`.
  return own.is(Primitive::Int32) && own.isUnsigned && rival.size < own.size;
}

/// Whether the class has operators of this one's kind, numbers or text, that Java cannot choose
/// between. Then none of that kind is implicit, or a call would go to one that is left.
bool hasRivals(const Function& function, const api::Record& record, const types::Context& context) {
  const bool isText = givesText(function, context);
  if (!isText && widthOf(function) == kNumbers.size()) return false;
  std::vector<const Function*> operators;
  for (const Function& each : record.functions) {
    if (isImplicitOperator(each) && givesText(each, context) == isText) operators.push_back(&each);
  }
  return std::ranges::any_of(operators, [&](const Function* one) {
    return std::ranges::any_of(operators, [&](const Function* other) {
      return isText ? types::recordBehind(one->result) != types::recordBehind(other->result)
                    : isRivalNumber(*one, *other);
    });
  });
}

void planNumber(const Function& function, types::Callable& callable, binding::Class& owner,
                Assembly& assembly) {
  const std::size_t width = widthOf(function);
  // Each type of number is left to the class's widest operator that it can hold.
  std::size_t end = kNumbers.size();
  for (const Function& other : owner.record->functions) {
    if (isImplicitOperator(other) && widthOf(other) > width) end = std::min(end, widthOf(other));
  }
  callable.method.converts = Converts::Argument;
  for (std::size_t i = width + 1; i < end; ++i) {
    const auto& [primitive, cpp, size] = kNumbers.at(i);
    const java::Type type = types::javaTypesOf(primitive).value;
    assembly.add(
        owner,
        {.name = "as" + binding::capitalised(java::simpleName(type)) + "$",
         .result = {.kind = Kind::Primitive, .primitive = primitive, .size = size, .cpp = cpp},
         .expressions = {cpp::code("static_cast<{}>({})", cpp, callable.expressions.front())},
         .isConst = function.isConst,
         .method = {
             .rank = binding::Rank::Addition, .isHidden = true, .converts = Converts::Argument}});
  }
}

}  // namespace

void planConversionOperator(const Function& function, types::Callable& callable,
                            binding::Class& owner, Assembly& assembly) {
  if (assembly.config.hasNameTable || !isImplicitOperator(function) || callable.method.isHidden)
    return;
  const api::Type& result = function.result;
  if (hasRivals(function, *owner.record, assembly.context)) {
    if (!callable.method.subject) return;
    reportLostCalls(
        assembly.binding, *callable.method.subject,
        fmt::format("Java does not call it implicitly, since C++ chooses among this class's "
                    "operators to {} by types that are alike in Java. Call it yourself.",
                    givesText(function, assembly.context) ? "strings" : "numbers"));
  } else if (widthOf(function) < kNumbers.size()) {
    planNumber(function, callable, owner, assembly);
  } else if (givesText(function, assembly.context)) {
    callable.method.converts = result.is(Kind::Pointer) ? Converts::Text : Converts::Argument;
  } else if (result.is(Kind::Record) && result.record->isStandard &&
             assembly.context.hasClass(result.record)) {
    callable.method.converts = Converts::Argument;
  }
}

}  // namespace sunda::plan

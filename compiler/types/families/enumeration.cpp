#include "binding/java/steps.hpp"
#include "types/common/memory.hpp"
#include "types/common/primitive.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

constexpr java::Step kConstantOf{java::RuntimeClass{"Enums"}, "of"};

const api::Enum* enumIn(const api::Type& type) {
  return type.value().is(Kind::Enum) && isPassedAsValue(type) ? type.value().enumeration : nullptr;
}

/// Enums by value or const reference: the Java enum, then its integer.
class EnumFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const api::Enum* enumeration = enumIn(type);
    if (enumeration == nullptr) return std::nullopt;
    Argument argument = argumentFor(enumeration->underlying, use, context).orThrow();
    argument.cpp = cpp::code("sunda::to<{}>({})", type.value().cpp, cpp::kValue);
    argument.makesTemporary = type.is(Kind::Reference);
    if (type.isReference()) argument.scalar.reset();
    argument.annotations = {castAnnotation(type)};
    ArgumentMapping integer = argument.mappings.front();
    integer.isAlternative = true;
    argument.mappings.clear();
    const std::optional<java::Type> mapped = context.enumOf(*enumeration);
    const java::Expr value =
        enumeration->isPartial ? presentValue().call("value$") : presentValue().field("value");
    if (mapped)
      argument.mappings = {{.type = *mapped, .word = integer.word.with(java::kValue, value)}};
    if (!mapped || context.takesInteger(*enumeration)) argument.mappings.push_back(integer);
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const api::Enum* enumeration = enumIn(type);
    if (enumeration == nullptr) return std::nullopt;
    Result result = resultFor(enumeration->underlying, use, context).orThrow();
    result.cpp = cpp::code("sunda::from<{}>({})", type.value().cpp, cpp::kValue);
    if (type.isReference()) result.scalar.reset();
    result.annotations = {castAnnotation(type)};
    result.mappings.resize(1);
    if (const std::optional<java::Type> mapped = context.enumOf(*enumeration)) {
      ResultMapping integer = result.mappings.front();
      integer.isAlternative = true;
      result.mappings = {{.type = *mapped,
                          .value = kConstantOf(java::classLiteral(*mapped), integer.value),
                          .isCopy = true}};
      if (context.takesInteger(*enumeration)) result.mappings.push_back(integer);
    }
    return result;
  }
};

const Registration<EnumFamily> registration("enumeration");

}  // namespace
}  // namespace sunda::types

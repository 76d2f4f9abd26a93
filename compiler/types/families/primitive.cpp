#include "types/common/primitive.hpp"

#include "binding/java/steps.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;
using java::Primitive;

bool isNumber(const api::Type& type) {
  return type.value().is(Kind::Primitive) && isPassedAsValue(type);
}

Primitive mappedTo(const api::Type& type) { return javaTypesOf(type.value().primitive).value; }

std::optional<Primitive> scalarOf(const api::Type& type) {
  return isLikeJava(type) ? std::optional(mappedTo(type)) : std::nullopt;
}

java::Annotations annotationsOf(const api::Type& type) {
  if (type.value().written == java::keywordOf(mappedTo(type))) return {};
  return {castAnnotation(type)};
}

/// Numbers and `bool`, by value or const reference, and `void` results.
class PrimitiveFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use&,
                                   const Context&) const override {
    if (!isNumber(type)) return std::nullopt;
    Argument argument{
        .cpp = cpp::code("sunda::to<{}>({})", type.value().cpp, cpp::kValue),
        .mappings = {{.type = mappedTo(type), .word = java::toWord(mappedTo(type), java::kValue)}},
        .annotations = annotationsOf(type),
        .scalar = scalarOf(type),
        .makesTemporary = type.is(Kind::Reference)};
    if (narrowTypeOf(type.value())) {
      argument.cpp = cpp::code("sunda::narrowed<{}>({})", type.value().cpp, cpp::kValue);
      argument.headers = {"narrow.hpp"};
    }
    if (type.value().is(api::Primitive::WChar))
      argument.mappings.push_back({.type = Primitive::Int, .isAlternative = true});
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use&, const Context&) const override {
    if (type.is(Kind::Void))
      return Result{.mappings = {{.isCopy = true}}, .scalar = Primitive::Void};
    if (!isNumber(type)) return std::nullopt;
    const auto as = [](Primitive mapped) {
      return ResultMapping{
          .type = mapped, .value = java::fromWord(mapped, java::kValue), .isCopy = true};
    };
    // A rule may show an integer as a boolean, of which Java reads only one byte.
    const std::string cppType = type.value().is(api::Primitive::Bool) ? "bool" : type.value().cpp;
    Result result{.cpp = cpp::code("sunda::from<{}>({})", cppType, cpp::kValue),
                  .mappings = {as(mappedTo(type))},
                  .annotations = annotationsOf(type),
                  .scalar = scalarOf(type)};
    if (type.value().is(api::Primitive::WChar))
      result.mappings.emplace_back(as(Primitive::Int)).isAlternative = true;
    return result;
  }
};

const Registration<PrimitiveFamily> registration("primitive");

}  // namespace
}  // namespace sunda::types

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using binding::fill;
using Kind = api::Type::Kind;

/// Enums by value or const reference: the Java enum, then its integer.
class EnumFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    if (!type.value().is(Kind::Enum) || !isPassedAsValue(type)) return std::nullopt;
    const api::Enum& enumeration = *type.value().enumeration;
    Argument argument = argumentFor(enumeration.underlying, use, context);
    argument.cpp = "sunda::to<" + type.value().cpp + ">($0)";
    argument.makesTemporary = type.is(Kind::Reference);
    if (type.isReference()) argument.carrier.clear();
    argument.annotations = castAnnotation(type);
    argument.forms.resize(1);
    argument.forms[0].isAlternative = true;
    if (const std::string java = context.enumOf(enumeration); !java.empty()) {
      const std::string word = fill(argument.forms[0].word, "`Args`.present($0, $name).value");
      argument.forms.insert(argument.forms.begin(), {.type = java, .word = word});
      if (!context.takesInteger(enumeration)) argument.forms.resize(1);
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    if (!type.value().is(Kind::Enum) || !isPassedAsValue(type)) return std::nullopt;
    const api::Enum& enumeration = *type.value().enumeration;
    Result result = resultFor(enumeration.underlying, use, context);
    result.cpp = "sunda::from<" + type.value().cpp + ">($0)";
    if (type.isReference()) result.carrier.clear();
    result.annotations = castAnnotation(type);
    result.forms.resize(1);
    if (const std::string java = context.enumOf(enumeration); !java.empty()) {
      result.forms[0].isAlternative = true;
      const std::string value = "`Enums`.of(" + java + ".class, " + result.forms[0].value + ")";
      result.forms.insert(result.forms.begin(), {.type = java, .value = value, .isCopy = true});
      if (!context.takesInteger(enumeration)) result.forms.resize(1);
    }
    return result;
  }
};

}  // namespace

const Family& enumFamily() {
  static const EnumFamily family;
  return family;
}

}  // namespace sunda::types

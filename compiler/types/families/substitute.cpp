#include "types/family.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

const api::Type* substituteFor(const api::Type& type, const Context& context) {
  const api::Record* record = recordBehind(type);
  return record != nullptr ? context.traits(*record).crossesAs : nullptr;
}

Unsupported onlyAsCopy(const api::Type& type, const api::Type& substitute) {
  return Unsupported(
      "'" + type.written + "', where Java could only have a copy, as a '" + substitute.written +
      "'. Wrap it in a function that takes or returns the value, in a header of your own.");
}

cpp::Code converted(const api::Type& to, const cpp::Code& value) {
  return value.empty() ? value : cpp::code("sunda::convert<{}>({})", to.cpp, value);
}

/// A class that a rule's `as` replaces with another type, to and from which it is converted.
class SubstituteFamily final : public Family {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    return declarations.traits(record).crossesAs != nullptr;
  }

  std::vector<api::Type> elements(const api::Record& record,
                                  const Declarations& declarations) const override {
    return {*declarations.traits(record).crossesAs};
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    return declarations.namePart(*declarations.traits(record).crossesAs);
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const api::Type* substitute = substituteFor(type, context);
    if (substitute == nullptr) return std::nullopt;
    if (type.is(Kind::Pointer) || !isPassedAsValue(type)) throw onlyAsCopy(type, *substitute);
    Argument argument = argumentFor(*substitute, use, context).orThrow();
    argument.cpp = converted(type.value(), argument.cpp);
    argument.cppMoving = converted(type.value(), argument.cppMoving);
    argument.makesTemporary = type.is(Kind::Reference);
    argument.scalar.reset();
    argument.headers.emplace_back("convert.hpp");
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const api::Type* substitute = substituteFor(type, context);
    if (substitute == nullptr) return std::nullopt;
    if (type.is(Kind::Pointer)) throw onlyAsCopy(type, *substitute);
    Result result = resultFor(*substitute, use, context).orThrow();
    result.cpp = result.cpp.with(cpp::kValue, converted(*substitute, cpp::kValue));
    result.scalar.reset();
    result.headers.emplace_back("convert.hpp");
    return result;
  }
};

const Registration<SubstituteFamily> registration("substitute", Precedence::Substitute);

}  // namespace
}  // namespace sunda::types

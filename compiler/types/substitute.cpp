#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

const api::Type* substituteFor(const api::Type& type, Context& context) {
  const api::Record* record = recordBehind(type);
  return record != nullptr ? context.traits(*record).crossesAs : nullptr;
}

[[noreturn]] void refuse(const api::Type& type, const api::Type& substitute) {
  throw Unsupported("'" + type.written + "', where Java could only have a copy, as a '" + substitute.written +
                    "'. Wrap it in a function that takes or returns the value, in a header of your own.");
}

std::string converted(const api::Type& to, const std::string& value) {
  return value.empty() ? "" : "sunda::convert<" + to.cpp + ">(" + value + ")";
}

/// A class that a rule's `as` replaces with another type, to and from which it is converted.
class SubstituteFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override {
    return context.traits(record).crossesAs != nullptr;
  }

  std::vector<api::Type> elements(const api::Record& record, Context& context) const override {
    return {*context.traits(record).crossesAs};
  }

  std::string word(const api::Record& record, Context& context) const override {
    return context.wordFor(*context.traits(record).crossesAs);
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const api::Type* substitute = substituteFor(type, context);
    if (substitute == nullptr) return std::nullopt;
    if (type.is(Kind::Pointer) || !isPassedAsValue(type)) refuse(type, *substitute);
    Argument argument = argumentFor(*substitute, use, context);
    argument.cpp = converted(type.value(), argument.cpp);
    argument.cppMoving = converted(type.value(), argument.cppMoving);
    argument.makesTemporary = type.is(Kind::Reference);
    argument.carrier.clear();
    argument.snippets.push_back(include("convert.hpp"));
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const api::Type* substitute = substituteFor(type, context);
    if (substitute == nullptr) return std::nullopt;
    if (type.is(Kind::Pointer)) refuse(type, *substitute);
    Result result = resultFor(*substitute, use, context);
    result.cpp = binding::fill(result.cpp, converted(*substitute, "$0"));
    result.carrier.clear();
    result.snippets.push_back(include("convert.hpp"));
    return result;
  }
};

}  // namespace

const Family& substituteFamily() {
  static const SubstituteFamily family;
  return family;
}

}  // namespace sunda::types

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// The standard lays a complex number out as an array of its real and imaginary parts. This is `type` seen so.
api::Type asParts(const api::Type& type) {
  const api::Type& complex = type.isIndirect() ? type.target() : type;
  api::Type part = complex.record->templateArguments.front();
  part.isConst = complex.isConst || !(type.is(Kind::Pointer) || type.is(Kind::Reference));
  if (type.is(Kind::Pointer)) {
    api::Type pointer = pointerTo(part);
    pointer.length = 2 * type.length;
    return pointer;
  }
  return referenceTo({.kind = Kind::Array, .parts = {part}, .length = 2, .cpp = part.cpp + "[2]"});
}

/// `std::complex<float>` and `<double>`: a typed pointer, a buffer or an array, with two elements for each number.
class ComplexFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override {
    if (record.templateName != "std::complex") return false;
    const api::Type& part = record.templateArguments.front();
    return part.is(api::Primitive::Float) || part.is(api::Primitive::Double);
  }

  std::string word(const api::Record& record, Context& context) const override {
    return context.wordFor(record.templateArguments.front()) + "Complex";
  }

  bool has(const api::Type& type, Context& context) const {
    const api::Record* record = recordBehind(type);
    return record != nullptr && claims(*record, context);
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    if (!has(type, context)) return std::nullopt;
    Argument argument = argumentFor(asParts(type), use, context);
    argument.cpp = type.isIndirect() ? addressArgument(type).cpp : "sunda::passed<" + type.cpp + ">($0)";
    argument.annotations = castAnnotation(type);
    if (!type.isIndirect()) argument.lends = Argument::Lends::Nothing;
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    if (!has(type, context)) return std::nullopt;
    Result result = resultFor(asParts(type), use, context);
    result.annotations = castAnnotation(type);
    if (type.is(Kind::Pointer) || type.is(Kind::Reference)) {
      result.cpp = addressResult(type).cpp;
      return result;
    }
    result.cpp = "sunda::copyComplex($0)";
    result.snippets = {include("complex.hpp")};
    result.link = Result::Link::None;
    const std::string owned = "LIB$.ownMalloced(" + blank(result.forms.front().type) + ", $0).capacity(2)";
    for (ResultForm& form : result.forms) form.value = owned;
    return result;
  }
};

}  // namespace

const Family& complexFamily() {
  static const ComplexFamily family;
  return family;
}

}  // namespace sunda::types

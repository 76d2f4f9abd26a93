#include "binding/java/steps.hpp"
#include "types/calls/callable.hpp"
#include "types/common/memory.hpp"
#include "types/common/primitive.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// The standard lays a complex number out as an array of its real and imaginary parts. This is
/// `type` seen so.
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

/// `std::complex<float>` and `<double>`: a typed pointer, a buffer or an array, with two elements
/// for each number.
class ComplexFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    if (record.templateName != "std::complex") return false;
    const api::Type& part = record.templateArguments.front();
    return part.is(api::Primitive::Float) || part.is(api::Primitive::Double);
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    return declarations.namePart(record.templateArguments.front()) + "Complex";
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    if (claimedBehind(type, context) == nullptr) return std::nullopt;
    Argument argument = argumentFor(asParts(type), use, context).orThrow();
    argument.cpp = type.isIndirect() ? addressArgument(type).cpp : passedByValue(type);
    argument.annotations = {castAnnotation(type)};
    if (!type.isIndirect()) argument.lends = Argument::Lends::Nothing;
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    if (claimedBehind(type, context) == nullptr) return std::nullopt;
    Result result = resultFor(asParts(type), use, context).orThrow();
    result.annotations = {castAnnotation(type)};
    if (type.is(Kind::Pointer) || type.is(Kind::Reference)) {
      result.cpp = addressResult(type).cpp;
      return result;
    }
    result.cpp = cpp::call("sunda::copyComplex", {cpp::kValue});
    result.headers = {"complex.hpp"};
    result.dependence = Dependence::None;
    const java::Expr owned =
        java::step::ownMalloced(java::blank(result.mappings.front().type), java::kValue);
    for (ResultMapping& mapping : result.mappings)
      mapping.value = owned.call("capacity", {java::number(2)});
    return result;
  }
};

const Registration<ComplexFamily> registration("complex");

}  // namespace
}  // namespace sunda::types

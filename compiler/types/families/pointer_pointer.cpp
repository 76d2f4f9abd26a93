#include "binding/java/steps.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/pointer_variable.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using java::kValue;
using Kind = api::Type::Kind;

/// The same, and the wrapper then owns that object.
constexpr java::Step kOwning{java::kScratch, "owning"};

bool leadsToPointers(const api::Type& type) {
  if (!type.isIndirect()) return false;
  const api::Type* target = &type.target();
  while (target->is(Kind::Array)) target = &target->target();
  return target->is(Kind::Pointer);
}

/// Gives an out-parameter the mappings of `inner`, the pointer that it leads to.
void addOutMappings(Argument& argument, const api::Type& inner, bool isReference, const Use& use,
                    const Context& context) {
  if (inner.target().is(Kind::Function)) return;
  // Text is read back as bytes: a String could not change.
  api::Type mapped = inner;
  if (inner.target().is(api::Primitive::Char)) mapped.parts[0].primitive = api::Primitive::Int8;
  const Converted<Argument> plain = argumentFor(mapped, {.name = use.name}, context);
  if (!plain) return;
  const api::Record* record = recordBehind(inner);
  argument.givesObject =
      use.returns == config::Returns::Owned && record != nullptr && record->isComplete;
  argument.mappings = plain->mappings;
  for (ArgumentMapping& mapping : argument.mappings) {
    if (argument.givesObject) {
      mapping.word = kOwning(kValue, java::kLibrary, ownership(*record, context), java::kName);
    } else {
      mapping.word = variableFor(mapping, isReference);
    }
    mapping.inPlace.reset();
  }
}

/// `T**` and `T*&`: a PointerPointer, or a wrapper of T, which the call then points somewhere else.
class PointerPointerFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    if (!leadsToPointers(type)) return std::nullopt;
    const api::Type& inner = type.target();
    if (type.isReference() && inner.is(Kind::Pointer) && isPassedAsValue(type)) {
      Argument argument = argumentFor(inner, use, context).orThrow();
      argument.scalar.reset();
      return argument;
    }
    Argument argument = addressArgument(type);
    const ArgumentMapping table = pointerMapping(java::kPointerPointer, type, type.length);
    if (inner.is(Kind::Pointer) && type.length < 2)
      addOutMappings(argument, inner, type.isReference(), use, context);
    if (argument.mappings.empty()) {
      argument.mappings = {table};
    } else if (type.is(Kind::Pointer)) {
      argument.leading = table;
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    if (!leadsToPointers(type)) return std::nullopt;
    if (type.isReference() && type.target().is(Kind::Pointer) &&
        (!use.isUpcall || isPassedAsValue(type))) {
      Result result = resultFor(type.target(), use, context).orThrow();
      result.scalar.reset();
      return result;
    }
    Result result = memoryResult(java::generic(java::kPointerPointer, {java::kPointer}), type, use);
    // Raw, as in JavaCPP, so that callers may assign it to any PointerPointer.
    result.mappings[0].type = java::kPointerPointer;
    return result;
  }
};

const Registration<PointerPointerFamily> registration("pointer_pointer", Precedence::General);

}  // namespace
}  // namespace sunda::types

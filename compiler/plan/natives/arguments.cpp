#include "binding/java/steps.hpp"
#include "plan/natives/values.hpp"
#include "types/calls/callable.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/pointer_variable.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

using cpp::code;
using java::kValue;
using java::Step;
using natives::By;
using natives::Value;
using types::Argument;
using types::ArgumentMapping;
using JavaKind = natives::JavaType::Kind;
using Kind = api::Type::Kind;

constexpr Step kCopyIn{java::kScratch, "in"};
constexpr Step kCopyInAndOut{java::kScratch, "inOut"};
constexpr Step kCString{java::kScratch, "cString"};
constexpr Step kWideCString{java::RuntimeClass{"WideTexts"}, "cString"};
constexpr Step kRawReference{java::RuntimeClass{"RawCalls"}, "reference"};

/// Whether `passing` reads what Java's value points at, which must therefore exist.
bool isDereferenced(const Value& value) {
  return (value.by == By::Value || value.by == By::Reference || value.by == By::Move) &&
         !value.hasNullValue;
}

Argument numberArgument(const Value& value, const api::Type& type) {
  const java::Expr number =
      value.java.kind == JavaKind::Enum ? types::presentValue().field("value") : kValue;
  return {.cpp = code("sunda::to<{}>({})", type.cpp, cpp::kValue),
          .mappings = {{.type = javaTypeOf(value.java),
                        .word = java::toWord(primitiveOf(value.java), number)}},
          .scalar = primitiveOf(value.java)};
}

ArgumentMapping memoryMapping(const Value& value, const api::Type& pointer, const types::Use& use) {
  const java::Type mapped = javaTypeOf(value.java);
  const bool mustExist = isDereferenced(value);
  if (value.java.kind == JavaKind::Other)
    return {.type = mapped, .word = kRawReference(java::kScratch, kValue)};
  if (value.java.kind == JavaKind::Pointer) {
    ArgumentMapping mapping =
        types::pointerMapping(mapped, mustExist ? types::referenceTo(pointer.target()) : pointer);
    if (use.isTaken) mapping.commit = java::step::give(kValue, java::kName);
    return mapping;
  }
  if (use.isTaken) {
    throw types::Unsupported("a copy of Java's memory where C++ will free it. Pass a Pointer.");
  }
  const java::Expr given = mustExist ? types::presentValue() : kValue;
  java::Expr word = (pointer.target().isConst ? kCopyIn : kCopyInAndOut)(
      given, java::number(mustExist ? 1 : 0), java::kName);
  if (value.java.kind == JavaKind::String) {
    word = value.isUtf16 ? kWideCString(java::kScratch, given, java::number(2)) : kCString(given);
  }
  return {.type = mapped, .word = word, .isCopied = true};
}

/// C++ gets the address of a variable with the pointer in it, and may change that.
FittedArgument pointedAt(FittedArgument inner, bool isReference) {
  const api::Type type = types::pointerTo(inner.type);
  ArgumentMapping mapping = inner.conversion.mappings.front();
  mapping.word = types::variableFor(mapping, isReference);
  Argument argument = types::addressArgument(type);
  argument.mappings = {mapping};
  return {argument, type};
}

bool pointsAtConst(const api::Type& type) {
  const api::Type& passed =
      type.isReference() && type.target().is(Kind::Pointer) ? type.target() : type;
  return passed.isIndirect() ? passed.target().isConst : passed.is(Kind::Record);
}

/// Whether the annotations add nothing to the declared type.
bool isAsDeclared(const Value& value, const api::Type& declared, const types::Use& use,
                  const NativeClasses& classes) {
  if (value.java.kind == JavaKind::Other || value.isUtf16 || value.hasNullValue) return false;
  if (value.java.kind == JavaKind::Function && declared.value().is(Kind::Record))
    return isSameType(declared, classes.functionOf(value.java));
  // A standard string is better made from the whole String, as that may have zeros in it.
  if (value.java.kind == JavaKind::String && declared.value().is(Kind::Record))
    return declared.value().record->isStandard && types::isPassedAsValue(declared);
  return use.isUpcall || (value.types.converted && isSameType(*value.types.converted, declared));
}

}  // namespace

std::optional<FittedArgument> ownArgument(const Value& value, const api::Type& type,
                                          const types::Use& use, const NativeClasses& classes) {
  const api::Type own = forClassOf(value, type, classes);
  types::Converted<Argument> argument = types::argumentFor(own, use, classes.context);
  if (!argument) return std::nullopt;
  std::vector<ArgumentMapping> mappings = std::move(argument->mappings);
  if (argument->leading) mappings.push_back(*argument->leading);
  if (argument->wider && value.java.kind != JavaKind::Function)
    mappings.push_back(*argument->wider);
  for (ArgumentMapping& mapping : mappings) {
    if (!adopt(mapping, value)) continue;
    argument->mappings = {mapping};
    argument->leading = argument->wider = std::nullopt;
    if (argument->nullableWord)
      argument->nullableWord =
          argument->nullableWord->resolved([&](const auto&) { return mapping.type; });
    return FittedArgument{*argument, own};
  }
  return std::nullopt;
}

FittedArgument naturalArgument(const Value& value, bool isConst, const types::Use& use,
                               const NativeClasses& classes) {
  api::Type type = naturalTypeOf(value, classes);
  if (value.java.kind == JavaKind::Primitive || value.java.kind == JavaKind::Enum)
    return {numberArgument(value, type), type};
  if (value.java.kind == JavaKind::Function) {
    if (auto fitted = ownArgument(value, type, use, classes)) return *fitted;
    throw types::Unsupported("'" + type.written + "' for a FunctionPointer. Check its `call`.");
  }
  Argument argument = types::addressArgument(type);
  // Only the checks see this. In C++ it is the annotations that say what is const.
  type.parts.front().isConst |= isConst;
  if (const api::Record* record = classes.recordOf(value.java)) {
    argument = *types::objectArgument(type, use, classes.context);
    if (isDereferenced(value))
      argument.mappings.front().word =
          types::objectWord(*record, /*mayBeNull=*/false, classes.context);
    return {argument, type};
  }
  if (value.java.kind != JavaKind::Other) argument.lends = Argument::Lends::Memory;
  argument.mappings = {memoryMapping(value, type, use)};
  return {argument, type};
}

FittedArgument fitArgument(const Value& value, const std::optional<api::Type>& declared,
                           const types::Use& use, const NativeClasses& classes) {
  if (value.adapter.kind != natives::Adapter::Kind::None)
    return adaptedArgument(value, declared, use, classes);
  if (declared && isAsDeclared(value, *declared, use, classes)) {
    api::Type type = *declared;
    if (value.by == By::Move && type.is(Kind::Record)) {
      type = types::referenceTo(type);
      type.kind = Kind::RvalueReference;
    }
    if (std::optional<FittedArgument> fitted = ownArgument(value, type, use, classes)) {
      fitted->isAsDeclared = true;
      return *fitted;
    }
  }
  const std::optional<api::Type>& seen = declared ? declared : value.types.converted;
  const bool isConst = !value.isPointedAt() && seen && pointsAtConst(*seen) && value.by != By::Move;
  const types::Use plain{.name = use.name,
                         .onError = use.onError,
                         .isTaken = use.isTaken && !value.isPointedAt(),
                         .isUpcall = use.isUpcall};
  FittedArgument fitted = naturalArgument(value, isConst, plain, classes);
  if (value.isPointedAt()) fitted = pointedAt(fitted, value.by == By::PointerReference);
  Argument& argument = fitted.conversion;
  argument.cpp = codeOf(value.passing, cpp::call("sunda::variable", {argument.cpp}));
  return fitted;
}

}  // namespace sunda::plan

#include "binding/java/steps.hpp"
#include "plan/natives/values.hpp"
#include "types/calls/callable.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/family.hpp"

namespace sunda::plan {
namespace {

using cpp::code;
using java::kValue;
using java::Step;
using natives::By;
using natives::Value;
using types::Result;
using types::ResultMapping;
using JavaKind = natives::JavaType::Kind;
using Kind = api::Type::Kind;

constexpr Step kConstantOf{java::RuntimeClass{"Enums"}, "of"};
constexpr Step kReadCString{java::step::kResults, "cString"};
constexpr Step kReadWideCString{java::RuntimeClass{"WideTexts"}, "read"};
constexpr Step kToBuffer{java::step::kResults, "buffer"};
constexpr Step kToArray{java::step::kResults, "array"};
constexpr Step kSpanning{java::RuntimeClass{"NativeMethods"}, "spanning"};
constexpr Step kTakeRaw{java::RuntimeClass{"RawCalls"}, "take"};

bool isNumber(const Value& value) {
  return value.java.kind == JavaKind::Primitive || value.java.kind == JavaKind::Enum;
}

bool isCopied(const Value& value) { return value.by == By::Value || value.by == By::Move; }

/// Java's value from the word, for a number, a string or a JNI reference.
java::Expr copyOf(const Value& value) {
  const java::Type mapped = javaTypeOf(value.java);
  switch (value.java.kind) {
    case JavaKind::Primitive: return java::fromWord(primitiveOf(value.java), kValue);
    case JavaKind::Enum:
      return kConstantOf(java::classLiteral(mapped),
                         java::fromWord(primitiveOf(value.java), kValue));
    case JavaKind::String:
      return value.isUtf16 ? kReadWideCString(kValue, java::number(2)) : kReadCString(kValue);
    default: return java::cast(mapped, kTakeRaw(kValue));
  }
}

/// A buffer or an array is made from a typed pointer.
Result finished(Result result, const Value& value) {
  ResultMapping& mapping = result.mappings.front();
  mapping.type = javaTypeOf(value.java);
  if (value.java.kind == JavaKind::Buffer) mapping.finish = kToBuffer(kValue);
  if (value.java.kind == JavaKind::Array) mapping.finish = kToArray(kValue);
  mapping.isCopy = value.java.kind == JavaKind::Array;
  return result;
}

java::Type wrapperClassOf(const Value& value) {
  return value.java.kind == JavaKind::Pointer ? javaTypeOf(value.java) : pointerClassOf(value);
}

/// Java owns a copy of what `@Cast` says, whatever its own class stands for.
FittedResult ownedCopy(const Value& value, const types::Use& use, const NativeClasses& classes) {
  const api::Type& cast = value.types.cast;
  const api::Record* record = classes.recordOf(value.java);
  if (record != nullptr && isSameType(cast, value.types.natural))
    return {*types::objectResult(record->type, use, classes.context), record->type};
  if (!cast.is(Kind::Pointer) || cast.target().size == 0) {
    throw types::Unsupported("@ByVal with '" + value.cast +
                             "', which is no pointer to a complete type. Correct its @Cast.");
  }
  const std::string& type = cast.target().cpp;
  const java::Type wrapper = wrapperClassOf(value);
  const binding::Slot ownership =
      types::ownershipSlot(types::destroyThunk(wrapper, type), cast.target().size);
  ResultMapping mapping = types::owningMapping(wrapper, ownership);
  if (wrapper.is<java::RuntimeClass>())
    mapping.value =
        kSpanning(mapping.value, java::number(static_cast<std::int64_t>(cast.target().size)));
  const Result result{.cpp = cpp::toWord(code("new sunda::Id<{}>({})", type, cpp::kValue)),
                      .mappings = {mapping},
                      .dependence = types::Dependence::Keeper};
  return {finished(result, value), cast.target()};
}

FittedResult naturalResult(const Value& value, const types::Use& use,
                           const NativeClasses& classes) {
  const api::Type type = naturalTypeOf(value, classes);
  const auto cast = [&](Result result) -> FittedResult {
    result.cpp = result.cpp.with(cpp::kValue, code("({})({})", type.cpp, cpp::kValue));
    return {result, type};
  };
  if (value.java.kind == JavaKind::Function) {
    const auto source = [&](const api::Type& each) {
      return types::resultFor(each, use, classes.context);
    };
    if (const auto fitted = ownResult(value, type, source, classes))
      return cast(fitted->conversion);
    throw types::Unsupported("'" + type.written + "' for a FunctionPointer. Check its `call`.");
  }
  if (isNumber(value) || value.java.kind == JavaKind::String ||
      value.java.kind == JavaKind::Other) {
    return cast(
        {.cpp = code("sunda::from<{}>({})", type.cpp, cpp::kValue),
         .mappings = {{.type = javaTypeOf(value.java), .value = copyOf(value), .isCopy = true}},
         .scalar = isNumber(value) ? primitiveOf(value.java) : java::Primitive::Long});
  }
  if (isCopied(value)) return ownedCopy(value, use, classes);
  if (classes.recordOf(value.java) != nullptr)
    return cast(*types::objectResult(type, use, classes.context));
  const bool isOne = value.by == By::Reference && value.java.kind != JavaKind::Pointer;
  return cast(
      finished(types::memoryResult(wrapperClassOf(value), type, use, isOne ? 1 : 0), value));
}

/// The declared type, if the annotations add nothing to it.
std::optional<api::Type> asDeclared(const Value& value, const api::Type& declared, bool isUpcall,
                                    const NativeClasses& classes) {
  if (value.java.kind == JavaKind::Other || value.isUtf16) return std::nullopt;
  if (value.java.kind == JavaKind::Function && declared.value().is(Kind::Record))
    return isSameType(declared, classes.functionOf(value.java)) ? std::optional(declared)
                                                                : std::nullopt;
  if (isUpcall) return declared;
  const std::optional<api::Type>& converted = value.types.converted;
  if (!converted || value.by == By::PointerPointer) return std::nullopt;
  if (isNumber(value) || value.java.kind == JavaKind::String || value.by == By::Pointer ||
      value.by == By::PointerReference) {
    return isSameType(*converted, declared) ? std::optional(declared.value()) : std::nullopt;
  }
  const api::Type& pointer = isCopied(value) ? value.types.cast : *converted;
  if (!pointer.is(Kind::Pointer) || !isSameType(pointer.target(), declared)) return std::nullopt;
  return isCopied(value) == declared.is(Kind::Record) ? std::optional(declared) : std::nullopt;
}

}  // namespace

std::optional<FittedResult> ownResult(const Value& value, api::Type type,
                                      const ResultSource& source, const NativeClasses& classes) {
  type = forClassOf(value, std::move(type), classes);
  // A String is a copy, so it can be made of text that C++ may change.
  if (value.java.kind == JavaKind::String && type.isIndirect()) type.parts.front().isConst = true;
  types::Converted<Result> result = source(type);
  if (!result) return std::nullopt;
  for (ResultMapping mapping : result->mappings) {
    if (!adopt(mapping, value)) continue;
    result->mappings = {mapping};
    return FittedResult{*result, type};
  }
  return std::nullopt;
}

FittedResult fitResult(const Value& value, const api::Type& declared, const ResultSource& source,
                       const types::Use& use, const NativeClasses& classes) {
  if (value.adapter.kind != natives::Adapter::Kind::None)
    return adaptedResult(value, declared, source, classes);
  if (const std::optional<api::Type> type = asDeclared(value, declared, use.isUpcall, classes)) {
    if (std::optional<FittedResult> fitted = ownResult(value, *type, source, classes)) {
      fitted->isAsDeclared = true;
      return *fitted;
    }
  }
  FittedResult fitted = naturalResult(value, use, classes);
  Result& result = fitted.conversion;
  result.cpp = result.cpp.with(cpp::kValue, codeOf(value.taking, code("({})", cpp::kValue)));
  return fitted;
}

}  // namespace sunda::plan

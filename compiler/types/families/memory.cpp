#include "types/common/memory.hpp"

#include "binding/java/steps.hpp"
#include "types/common/primitive.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using java::Step;
using Kind = api::Type::Kind;

/// (value, least length, name): the address of a copy. `inOut` copies it back afterwards.
constexpr Step kCopyIn{java::kScratch, "in"};
constexpr Step kCopyInAndOut{java::kScratch, "inOut"};
constexpr Step kArrayInPlace{java::RuntimeClass{"InPlace"}, "array"};
constexpr Step kToBuffer{java::step::kResults, "buffer"};
constexpr Step kToArray{java::step::kResults, "array"};

/// The primitives that a pointer or reference leads to, and how many there must be.
struct Numbers {
  const api::Type* type = nullptr;
  std::uint64_t count = 0;
  bool isConst = false;
  bool isEnum = false;
};

std::optional<Numbers> numbersBehind(const api::Type& type) {
  if (!type.isIndirect()) return std::nullopt;
  Numbers numbers{.type = &type.target(), .count = type.isReference() ? 1 : type.length};
  for (; numbers.type->is(Kind::Array); numbers.type = &numbers.type->target()) {
    numbers.isConst |= numbers.type->isConst;
    numbers.count *= numbers.type->length;
  }
  numbers.isConst |= numbers.type->isConst;
  numbers.isEnum = numbers.type->is(Kind::Enum);
  if (numbers.isEnum) numbers.type = &numbers.type->enumeration->underlying;
  if (!numbers.type->is(Kind::Primitive)) return std::nullopt;
  return numbers;
}

/// Pointers and references to primitives and enums: a typed pointer, a buffer or an array.
class MemoryFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context&) const override {
    const auto numbers = numbersBehind(type);
    if (!numbers) return std::nullopt;
    const JavaTypes& types = javaTypesOf(numbers->type->primitive);
    Argument argument = addressArgument(type);
    argument.lends = Argument::Lends::Memory;
    argument.mappings = {pointerMapping(types.pointer, type, numbers->count)};
    if (use.isTaken) {
      argument.mappings[0].commit = java::step::give(java::kValue, java::kName);
      return argument;
    }
    const java::Expr value = type.isReference() ? presentValue() : java::kValue;
    const java::Expr count = java::number(static_cast<std::int64_t>(numbers->count));
    const java::Expr copy = (numbers->isConst ? kCopyIn : kCopyInAndOut)(value, count, java::kName);
    if (types.buffer)
      argument.mappings.push_back({.type = *types.buffer, .word = copy, .isCopied = true});
    if (types.hasArray) {
      argument.mappings.push_back({.type = types.array(), .word = copy, .isCopied = true});
      // Text needs the zero that follows its copy, and the JVM lends out no array of booleans.
      if (!numbers->type->is(api::Primitive::Char) && !numbers->type->is(api::Primitive::Bool)) {
        argument.mappings.back().inPlace = kArrayInPlace(value, count, java::kName);
      }
    }
    for (ArgumentMapping& mapping : argument.mappings) mapping.isAlternative = numbers->isEnum;
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context&) const override {
    const auto numbers = numbersBehind(type);
    if (!numbers) return std::nullopt;
    const JavaTypes& types = javaTypesOf(numbers->type->primitive);
    // Text in an array ends at its zero, which a limit would hide.
    const bool isText = numbers->type->is(api::Primitive::Char) && numbers->count > 1;
    Result result = memoryResult(types.pointer, type, use, isText ? 0 : numbers->count);
    const java::Expr pointer =
        memoryResult(types.pointer, type, use, numbers->count).mappings[0].value;
    if (types.buffer)
      result.mappings.push_back(
          {.type = *types.buffer, .value = pointer, .finish = kToBuffer(java::kValue)});
    if (types.hasArray) {
      result.mappings.push_back({.type = types.array(),
                                 .value = pointer,
                                 .finish = kToArray(java::kValue),
                                 .isCopy = true});
    }
    return result;
  }
};

const Registration<MemoryFamily> registration("memory", Precedence::General);

}  // namespace
}  // namespace sunda::types

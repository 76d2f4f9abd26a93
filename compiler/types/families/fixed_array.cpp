#include <fmt/format.h>

#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/calls/callable.hpp"
#include "types/common/memory.hpp"
#include "types/common/primitive.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using Kind = api::Type::Kind;

/// A span of a pointer that has at least so many elements.
constexpr java::Step kSpanOfExactly{java::step::kSpans, "exactly"};

/// What an object is made of: the first type among its template arguments, or its base's if that is
/// an array too.
const api::Type* elementOf(const api::Record& record, const Declarations& declarations) {
  if (declarations.traits(record).family != config::Family::Array || !record.hasTrivialDestructor)
    return nullptr;
  for (const api::Base& base : record.bases) {
    if (const api::Type* element = elementOf(*base.record, declarations)) return element;
  }
  const auto isType = [](const api::Type& argument) { return !argument.is(Kind::Constant); };
  const auto element = std::ranges::find_if(record.templateArguments, isType);
  const bool fills = element != record.templateArguments.end() && element->size > 0 &&
                     record.type.size % element->size == 0;
  return fills ? &*element : nullptr;
}

/// The plain array that has the same bytes as the object behind `type`.
std::optional<api::Type> arrayBehind(const api::Type& type, const Context& context) {
  const api::Record* record = recordBehind(type);
  const api::Type* element = record != nullptr ? elementOf(*record, context) : nullptr;
  if (element == nullptr) return std::nullopt;
  const std::uint64_t length = record->type.size / element->size;
  return api::Type{.kind = Kind::Array,
                   .parts = {*element},
                   .length = length,
                   .size = record->type.size,
                   .cpp = fmt::format("{}[{}]", cpp::spelling(*element), length),
                   .written = type.written};
}

java::Expr lengthOf(const api::Type& array) {
  return java::number(static_cast<std::int64_t>(array.length));
}

/// A class that is a fixed number of elements and nothing else. Java has a pointer to the first.
class FixedArrayFamily final : public Family {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    return elementOf(record, declarations) != nullptr;
  }

  std::vector<api::Type> elements(const api::Record& record,
                                  const Declarations& declarations) const override {
    return {*elementOf(record, declarations)};
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    const api::Type& element = *elementOf(record, declarations);
    return fmt::format("{}{}{}", declarations.namePart(element), binding::camelCase(record.name),
                       record.type.size / element.size);
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const std::optional<api::Type> array = arrayBehind(type, context);
    if (!array) return std::nullopt;
    const std::string& whole = recordBehind(type)->type.cpp;
    Argument inPlace = argumentFor(referenceTo(*array), use, context).orThrow();
    inPlace.mappings.resize(1);
    if (type.is(Kind::Pointer) || !isPassedAsValue(type)) {
      inPlace.cpp = code("{}{}", type.is(Kind::Pointer) ? "&" : "", cpp::ref(whole, cpp::kValue));
      return inPlace;
    }
    const api::Type& element = array->target();
    Argument copy{
        .cpp = code("sunda::fixedArray<{}, {}>({})", whole, cpp::spelling(element), cpp::kValue),
        .mappings = {{.type = inPlace.mappings[0].type,
                      .word = kSpanOfExactly(java::kScratch, presentValue(), lengthOf(*array),
                                             java::kName),
                      .isObject = true}},
        .overloadGroup = "array",
        .annotations = {kByVal},
        .makesTemporary = type.is(Kind::Reference),
        .headers = {"container/span.hpp"}};
    if (hasJavaArray(element)) {
      copy.mappings.push_back(
          {.type = javaTypesOf(element.primitive).array(),
           .word = java::step::span(java::kScratch, inCppWidth(element, presentValue()),
                                    java::kNull, java::boolean(false), java::kName),
           .isAddition = true,
           .isVarargs = true});
    }
    return copy;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const std::optional<api::Type> array = arrayBehind(type, context);
    if (!array) return std::nullopt;
    Result result = resultFor(referenceTo(*array), use, context).orThrow();
    if (type.is(Kind::Pointer)) result.cpp = cpp::toWord(cpp::kValue);
    if (!type.isIndirect()) {
      if (array->target().is(Kind::Record)) {
        throw Unsupported("'" + type.written +
                          "' by value, which is an array of objects. Return it by reference.");
      }
      result = resultFor(pointerTo(array->target()), {.returns = config::Returns::Owned}, context)
                   .orThrow();
      result.cpp = cpp::toWord(cpp::call("sunda::copyOfFixedArray", {cpp::kValue}));
      result.mappings[0].value = result.mappings[0].value.call("capacity", {lengthOf(*array)});
      result.headers.emplace_back("container/span.hpp");
    }
    result.mappings.resize(1);
    result.scalar.reset();
    return result;
  }
};

const Registration<FixedArrayFamily> registration("fixed_array", Precedence::Reshaped);

}  // namespace
}  // namespace sunda::types

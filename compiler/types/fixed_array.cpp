#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/indexed.hpp"
#include "types/primitive.hpp"
#include "types/primitive_elements.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// What an object is made of: the first type among its template arguments, or its base's if that is an array too.
const api::Type* elementOf(const api::Record& record, Context& context) {
  if (context.traits(record).family != config::Family::Array || !record.hasTrivialDestructor) return nullptr;
  for (const api::Base& base : record.bases) {
    if (const api::Type* element = elementOf(*base.record, context)) return element;
  }
  const auto isType = [](const api::Type& argument) { return !argument.is(Kind::Constant); };
  const auto element = std::ranges::find_if(record.templateArguments, isType);
  const bool fills =
      element != record.templateArguments.end() && element->size > 0 && record.type.size % element->size == 0;
  return fills ? &*element : nullptr;
}

/// The plain array that has the same bytes as the object behind `type`.
std::optional<api::Type> arrayBehind(const api::Type& type, Context& context) {
  const api::Record* record = recordBehind(type);
  const api::Type* element = record != nullptr ? elementOf(*record, context) : nullptr;
  if (element == nullptr) return std::nullopt;
  const std::uint64_t length = record->type.size / element->size;
  return api::Type{.kind = Kind::Array,
                   .parts = {*element},
                   .length = length,
                   .size = record->type.size,
                   .cpp = fmt::format("{}[{}]", spelling(*element), length),
                   .written = type.written};
}

/// A class that is a fixed number of elements and nothing else. Java has a pointer to the first.
class FixedArrayFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override {
    return elementOf(record, context) != nullptr;
  }

  std::vector<api::Type> elements(const api::Record& record, Context& context) const override {
    return {*elementOf(record, context)};
  }

  std::string word(const api::Record& record, Context& context) const override {
    const api::Type& element = *elementOf(record, context);
    return fmt::format("{}{}{}", context.wordFor(element), binding::camelCase(record.name),
                       record.type.size / element.size);
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const std::optional<api::Type> array = arrayBehind(type, context);
    if (!array) return std::nullopt;
    const api::Record& record = *recordBehind(type);
    Argument argument = argumentFor(referenceTo(*array), use, context);
    argument.forms.resize(1);
    if (type.is(Kind::Pointer) || !isPassedAsValue(type)) {
      argument.cpp = fmt::format("{}sunda::ref<{}>($0)", type.is(Kind::Pointer) ? "&" : "", record.type.cpp);
      return argument;
    }
    const api::Type& element = array->target();
    const std::string present = "`Args`.present($0, $name)";
    const std::string word = fmt::format("`Spans`.exactly(scratch$, $0, {}, $name)", array->length);
    Argument value{.cpp = fmt::format("sunda::fixedArray<{}, {}>($0)", record.type.cpp, spelling(element)),
                   .forms = {{.type = argument.forms[0].type,
                              .word = binding::fill(word, present),
                              .usesScratch = true,
                              .isObject = true}},
                   .axis = "array",
                   .annotations = "@`ByVal` ",
                   .makesTemporary = type.is(Kind::Reference),
                   .snippets = {include("container/span.hpp")}};
    if (isLikeJavaArray(element)) {
      value.forms.push_back({.type = fmt::format("{}[]", formsOf(element.primitive).java),
                             .word = fmt::format("`Spans`.of(scratch$, {}, null, false, $name)", present),
                             .usesScratch = true,
                             .isAddition = true,
                             .isVarargs = true});
    }
    return value;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const std::optional<api::Type> array = arrayBehind(type, context);
    if (!array) return std::nullopt;
    Result result = resultFor(referenceTo(*array), use, context);
    if (type.is(Kind::Pointer)) result.cpp = "sunda::from($0)";
    if (!type.isIndirect()) {
      if (array->target().is(Kind::Record)) {
        throw Unsupported("'" + type.written + "' by value, which is an array of objects. Return it by reference.");
      }
      result = resultFor(pointerTo(array->target()), {.returns = config::Returns::Owned}, context);
      result.cpp = "sunda::from(sunda::copyOfFixedArray($0))";
      result.forms[0].value += fmt::format(".capacity({})", array->length);
      result.snippets.push_back(include("container/span.hpp"));
    }
    result.forms.resize(1);
    result.carrier.clear();
    return result;
  }
};

}  // namespace

const Family& fixedArrayFamily() {
  static const FixedArrayFamily family;
  return family;
}

}  // namespace sunda::types

#include "binding/java/steps.hpp"
#include "types/calls/callable.hpp"
#include "types/common/object.hpp"
#include "types/common/primitive.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using Kind = api::Type::Kind;

/// A span of a pointer's elements, from its position to its limit.
constexpr java::Step kSpanFrom{java::step::kSpans, "from"};
/// (container, wrapper, library, slot of data, slot of size): a pointer to the elements.
constexpr java::Step kPointerOver{java::step::kSpans, "over"};

/// (scratch, value, its address, is text, is written, name)
constexpr java::Step kAdapted{java::RuntimeClass{"Adapters"}, "argument"};

/// In JavaCPP's profile, what C++ leaves in such a parameter comes back.
bool isOutput(const api::Type& type) {
  return (type.is(Kind::Pointer) || type.is(Kind::Reference)) && !type.target().isConst &&
         !type.target().mappedAlias.empty();
}

/// The vector or optional behind `type`, if a rule says that Java sees a pointer to what it holds.
const api::Record* containerBehind(const api::Type& type, const Context& context) {
  const api::Record* record =
      type.is(Kind::Pointer) && !isOutput(type) ? nullptr : recordBehind(type);
  if (record == nullptr) return nullptr;
  if (record->templateName != "std::vector" && record->templateName != "std::optional")
    return nullptr;
  // JavaCPP's profile has a rule for each use, as the same vector may be another's element.
  const api::Declaration use{.qualifiedName =
                                 (type.isIndirect() ? type.target() : type).mappedAlias};
  const auto family =
      use.qualifiedName.empty() ? context.traits(*record).family : context.rules().of(use).family;
  if (family != config::Family::Elements) return nullptr;
  const api::Type& element = record->templateArguments.front();
  if (element.is(Kind::Record)) return hasJavaClass(*element.record, context) ? record : nullptr;
  return isLikeJava(element) && !element.is(api::Primitive::Bool) ? record : nullptr;
}

java::Type pointerClassOf(const api::Type& element, const Context& context) {
  return element.is(Kind::Record) ? context.classOf(*element.record)
                                  : javaTypesOf(element.primitive).pointer;
}

/// A pointer is pointed at new memory if the elements no longer fit.
Argument outputArgument(const api::Type& type, const api::Record& container,
                        const Context& context) {
  const api::Type elements = pointerTo(container.templateArguments.front());
  const char* adapter = container.templateName == "std::vector" ? "Vector" : "Optional";
  Argument argument{
      .cpp = code("{}static_cast<{}&>(sunda::Adapting<sunda::{}Adapter<{}>, {}, true>({}).get())",
                  type.is(Kind::Pointer) ? "&" : "", container.type.cpp, adapter,
                  elements.target().cpp, elements.cpp, cpp::kValue),
      .mappings = argumentFor(elements, {}, context).orThrow().mappings,
      .headers = {"adapters.hpp"}};
  for (ArgumentMapping& mapping : argument.mappings) {
    mapping.word = kAdapted(java::kScratch, java::kValue, mapping.word, java::boolean(false),
                            java::boolean(true), java::kName);
    mapping.inPlace.reset();
  }
  return argument;
}

/// A vector or optional as JavaCPP has one that its preset does not name: a pointer to the
/// elements, whose limit is their number.
class ElementsFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const api::Record* record = containerBehind(type, context);
    if (record == nullptr || use.isUpcall) return std::nullopt;
    if (isOutput(type)) return outputArgument(type, *record, context);
    const api::Type& element = record->templateArguments.front();
    const java::Type& own = context.classOf(*record);
    const java::Expr whole = java::step::span(java::kScratch, java::kValue, java::classLiteral(own),
                                              java::boolean(false), java::kName);
    Argument argument{.cpp = code("static_cast<{}>(sunda::Contained<{}, {}>({}).get())", type.cpp,
                                  record->type.cpp, cpp::spelling(element), cpp::kValue),
                      .mappings = {{.type = pointerClassOf(element, context),
                                    .word = kSpanFrom(java::kScratch, java::kValue, java::kName),
                                    .isObject = true}},
                      .wider = ArgumentMapping{.type = own, .word = whole, .isObject = true},
                      .headers = {"container/span.hpp"}};
    if (element.is(Kind::Primitive) && javaTypesOf(element.primitive).buffer) {
      const JavaTypes& types = javaTypesOf(element.primitive);
      argument.mappings.push_back({.type = *types.buffer, .word = whole});
      argument.mappings.push_back({.type = types.array(), .word = whole});
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const api::Record* record = containerBehind(type, context);
    if (record == nullptr || use.isUpcall || type.is(Kind::Pointer)) return std::nullopt;
    Result result = *objectResult(type, use, context);
    const auto calling = [&](const char* method) -> binding::Slot {
      const cpp::Code value = code("{}.{}()", cpp::ref(record->type.cpp, cpp::word(0)), method);
      return cpp::Thunk(groupOf(context.classOf(*record)), 1, cpp::toWord(value));
    };
    const bool isVector = record->templateName == "std::vector";
    ResultMapping& mapping = result.mappings.front();
    mapping.type = pointerClassOf(record->templateArguments.front(), context);
    mapping.finish = kPointerOver(java::kValue, java::blank(mapping.type), java::kLibrary,
                                  calling(isVector ? "data" : "operator->"),
                                  calling(isVector ? "size" : "has_value"));
    result.isObjectView = false;
    return result;
  }
};

const Registration<ElementsFamily> registration("elements", Precedence::Reshaped);

}  // namespace
}  // namespace sunda::types

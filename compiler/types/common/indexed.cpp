#include "types/common/indexed.hpp"

#include "binding/java/steps.hpp"
#include "types/common/primitive_elements.hpp"

namespace sunda::types {
namespace {

using java::callOwn;
using java::Expr;

/// A size, unless it is zero.
constexpr java::Step kRequireAny{java::step::kElements, "requireAny"};
constexpr java::Step kByIndex{java::step::kRanges, "byIndex"};

}  // namespace

Indexed addIndexed(Container& container, const api::Type& element, std::string_view at) {
  const cpp::Code place = cpp::call(at, {cpp::kSelf, cpp::argument(0)});
  Indexed indexed{.size = container.addSize()};
  addDirectAccess(container, element);
  indexed.get = container.addReader(
      {.name = "get", .parameters = {parameter("i", sizeType())}, .expressions = {place}}, element);
  if (!element.isConst) indexed.put = addSetter(container, "put", element, place);
  return indexed;
}

MaybeSlot addSetter(Container& container, const std::string& name, const api::Type& element,
                    const cpp::Code& place) {
  // An assignment can only end views of what is inside an element if Java has views of elements.
  const Converted<Result> result = elementResult(element, container.builder);
  const bool isViewed = result && result->dependence == Dependence::View;
  const cpp::Code assignment =
      isViewed ? cpp::call("sunda::overwrite", {place, cpp::argument(1), cpp::kExtra})
               : cpp::code("{} = {}", place, cpp::argument(1));
  return container.addWriter({.name = name,
                              .parameters = {parameter("i", sizeType())},
                              .expressions = {assignment},
                              .returnsThis = true},
                             element);
}

void addReaders(Container& container, const api::Type& element, const Indexed& indexed) {
  const Converted<Result> result = elementResult(element, container.builder);
  if (!result) return;
  const java::Type& mapped = result->mappings[0].type;
  const std::vector<MaybeSlot> called{indexed.size, indexed.get};
  const Expr size = kRequireAny(callOwn("size"));
  const auto returningAt = [](const Expr& index) {
    return java::returning(callOwn("get", {index}));
  };
  container.addJava(
      {.name = "front", .result = mapped, .body = {size, returningAt(java::number(0))}}, called);
  const Expr last = java::binary(size, java::Operator::Minus, java::number(1));
  container.addJava({.name = "back", .result = mapped, .body = {returningAt(last)}}, called);
  addIterable(container.builder, mapped,
              kByIndex(java::methodReference(java::kThis, "size"),
                       java::methodReference(java::kThis, "get")),
              called);
  container.addToString("[", "]", called);
}

void addToArray(Container& container, const api::Type& element, const Indexed& indexed) {
  const Converted<Result> result = elementResult(element, container.builder);
  if (!result) return;
  addBulkRead(container, element, indexed.size);
  container.addJava(toArray(result->mappings[0].type.array(), callOwn("get", {java::counter()})),
                    {indexed.size, indexed.get});
}

binding::Method toArray(const java::Type& array, const Expr& element) {
  const Expr values = java::variable("values");
  return {.name = "get",
          .result = array,
          .body = {java::declare(array, "values",
                                 java::create(array, {java::step::arrayLength(callOwn("size"))})),
                   java::forEachIndex(values, {java::assign(values[java::counter()], element)}),
                   java::returning(values)}};
}

}  // namespace sunda::types

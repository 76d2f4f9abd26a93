#include "types/indexed.hpp"

#include <fmt/format.h>

#include "binding/text.hpp"

namespace sunda::types {

Indexed addIndexed(Container& container, const api::Type& element, const std::string& at) {
  const std::string place = at + "($self, $0)";
  Indexed indexed{.size = container.addSize()};
  indexed.get =
      container.addReader({.name = "get", .parameters = {parameter("i", sizeType())}, .expressions = {place}}, element);
  if (!element.isConst) indexed.put = addSetter(container, "put", element, place);
  return indexed;
}

MaybeSlot addSetter(Container& container, const std::string& name, const api::Type& element, const std::string& place) {
  // Only what Java views in place can have anything inside that an assignment ends.
  const auto result = elementResult(element, container.context());
  const bool isViewed = result && result->link == Result::Link::View;
  return container.addWriter(
      {.name = name,
       .parameters = {parameter("i", sizeType())},
       .expressions = {isViewed ? "sunda::overwrite(" + place + ", $1, $extra)" : place + " = $1"},
       .returnsThis = true},
      element);
}

void addReaders(Container& container, const api::Type& element, const Indexed& indexed) {
  const auto result = elementResult(element, container.context());
  if (!result) return;
  const std::string& java = result->forms[0].type;
  const std::vector<MaybeSlot> needs{indexed.size, indexed.get};
  container.addJava({.name = "front", .result = java, .body = {"`Elements`.requireAny(size());", "return get(0);"}},
                    needs);
  container.addJava({.name = "back", .result = java, .body = {"return get(`Elements`.requireAny(size()) - 1);"}},
                    needs);
  addIterable(container.owner(), java, "`Ranges`.byIndex(this::size, this::get)", needs);
  container.addToString("[]", needs);
}

void addToArray(Container& container, const api::Type& element, const Indexed& indexed, MaybeSlot data) {
  const auto result = elementResult(element, container.context());
  if (!result) return;
  const std::string& java = result->forms[0].type;
  const std::string array = fmt::format("new {}[`Elements`.length(size())]", java);
  binding::Method get{.name = "get", .result = java + "[]"};
  if (data) {
    get.body = {
        fmt::format("return `Elements`.read(this, {}, {});", binding::callOf(*data, {container.self()}), array)};
  } else {
    get.body = {fmt::format("{}[] values = {};", java, array), "for (int i = 0; i < values.length; i++) {",
                "  values[i] = get(i);", "}", "return values;"};
  }
  container.addJava(std::move(get), {indexed.size, indexed.get});
}

bool isLikeJavaArray(const api::Type& element) {
  return element.is(api::Type::Kind::Primitive) && !element.is(api::Primitive::LongDouble) &&
         !element.is(api::Primitive::WChar);
}

MaybeSlot dataOf(Container& container, const api::Type& element) {
  const api::Record& record = container.record();
  // A vector packs its booleans, and nothing promises that a library's own is contiguous.
  if (!isLikeJavaArray(element) || element.is(api::Primitive::Bool) || !record.isStandard ||
      container.storage() == Container::Storage::Blocks) {
    return std::nullopt;
  }
  return container.hidden(1, "return sunda::from(std::data(sunda::ref<" + record.type.cpp + ">(a0)));");
}

}  // namespace sunda::types

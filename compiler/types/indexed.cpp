#include "types/indexed.hpp"

#include <fmt/format.h>

#include "types/primitive_elements.hpp"

namespace sunda::types {

Indexed addIndexed(Container& container, const api::Type& element, const std::string& at) {
  const std::string place = at + "($self, $0)";
  Indexed indexed{.size = container.addSize()};
  addDirectAccess(container, element);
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

void addToArray(Container& container, const api::Type& element, const Indexed& indexed) {
  const auto result = elementResult(element, container.context());
  if (!result) return;
  addBulkRead(container, element, indexed.size);
  const std::string& java = result->forms[0].type;
  container.addJava(
      {.name = "get",
       .result = java + "[]",
       .body = {fmt::format("{0}[] values = new {0}[`Elements`.length(size())];", java),
                "for (int i = 0; i < values.length; i++) {", "  values[i] = get(i);", "}", "return values;"}},
      {indexed.size, indexed.get});
}

}  // namespace sunda::types

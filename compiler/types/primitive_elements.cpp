#include "types/primitive_elements.hpp"

#include <fmt/format.h>

#include "binding/text.hpp"
#include "types/memory.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using Storage = Container::Storage;

/// A vector packs its booleans, and nothing promises that a library's own container is contiguous.
bool isContiguous(const Container& container, const api::Type& element) {
  if (!isLikeJavaArray(element) || !container.record().isStandard) return false;
  return container.storage() == Storage::InPlace ||
         (container.storage() == Storage::Contiguous && !element.is(api::Primitive::Bool));
}

/// In `word`, `$0` is the container.
binding::SlotId thunkFor(Container& container, std::size_t words, const std::string& word) {
  const std::string body = "return " + binding::fill(word, "sunda::ref<" + container.record().type.cpp + ">(a0)") + ";";
  Context& context = container.context();
  return context.slot({context.thunk(container.owner().path(), words, {body}, {include("container/primitives.hpp")})});
}

std::string addressOfFirst(Container& container) {
  return binding::callOf(thunkFor(container, 1, "sunda::from(std::data($0))"), {container.self()});
}

/// The arguments with which PrimitiveElements has a thunk copy the elements one by one.
std::string copier(Container& container, const api::Type& element, const char* function) {
  const std::string word = fmt::format("sunda::{}<{}>($0, a1)", function, withoutConst(element).cpp);
  return fmt::format("{}, LIB$, {}", container.self(), binding::indexOf(thunkFor(container, 2, word)));
}

}  // namespace

bool isLikeJavaArray(const api::Type& element) {
  return element.is(api::Type::Kind::Primitive) && !element.is(api::Primitive::LongDouble) &&
         !element.is(api::Primitive::WChar);
}

void addDirectAccess(Container& container, const api::Type& element) {
  if (!isContiguous(container, element) || container.storage() != Storage::Contiguous) return;
  const binding::Method checked{.needs = {thunkFor(container, 1, "sunda::requireEndsFirst($0)")}};
  const std::string width = widthOf(resultFor(element, {}, container.context()).carrier);
  const std::string place = fmt::format("`PrimitiveElements`.at($self, $0, {})", element.size);
  const api::Parameter index = parameter("i", sizeType());
  container.addReader({.name = "get",
                       .parameters = {index},
                       .inJava = fmt::format("`Words`.load{}({})", width, place),
                       .method = checked},
                      element);
  container.addWriter({.name = "put",
                       .parameters = {index},
                       .inJava = fmt::format("`Words`.store{}({}, $1)", width, place),
                       .returnsThis = true,
                       .method = checked},
                      element);
}

void addBulkRead(Container& container, const api::Type& element, MaybeSlot size) {
  if (!isLikeJavaArray(element)) return;
  const std::string_view java = formsOf(element.primitive).java;
  const std::string start = isContiguous(container, element) ? "read(this, " + addressOfFirst(container)
                                                             : "gather(this, " + copier(container, element, "gather");
  container.addJava(
      {.name = "get",
       .result = fmt::format("{}[]", java),
       .body = {fmt::format("return `PrimitiveElements`.{}, new {}[`Elements`.length(size())]);", start, java)}},
      {size});
}

std::optional<std::string> bulkWrite(Container& container, const api::Type& element) {
  if (!isLikeJavaArray(element)) return std::nullopt;
  const std::string start = isContiguous(container, element) ? "write(this, " + addressOfFirst(container)
                                                             : "scatter(this, " + copier(container, element, "scatter");
  return "`PrimitiveElements`." + start + ", values);";
}

void addDataView(Container& container, const api::Type& element, MaybeSlot size) {
  if (!isContiguous(container, element)) return;
  const std::string java = fmt::format("`{}`", formsOf(element.primitive).pointer);
  container.addJava({.name = "data",
                     .result = java,
                     .body = {fmt::format("return `PrimitiveElements`.view({}, this, {}, {}, size());", blank(java),
                                          container.self(), addressOfFirst(container))},
                     .rank = binding::Rank::Addition,
                     .doc = {.note = "The elements in place, with no copy; or null if there are none."}},
                    {size});
}

}  // namespace sunda::types

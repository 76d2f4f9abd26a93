#include "types/common/primitive_elements.hpp"

#include "binding/java/steps.hpp"
#include "types/common/primitive.hpp"
#include "types/common/shapes.hpp"

namespace sunda::types {
namespace {

using java::Expr;
using java::Step;
using Storage = Container::Storage;

constexpr java::RuntimeClass kPrimitiveElements{"PrimitiveElements"};
/// (vector, index, element's size): the element's address, from the vector's own two pointers.
constexpr Step kAddressAt{kPrimitiveElements, "at"};
constexpr Step kView{kPrimitiveElements, "view"};

/// One direction of copying between a container and an array.
struct Copy {
  Step whole;      ///< For contiguous elements.
  Step byElement;  ///< For others, with a thunk that calls `function`.
  std::string_view function;
};
constexpr Copy kRead{{kPrimitiveElements, "read"}, {kPrimitiveElements, "gather"}, "gather"};
constexpr Copy kWrite{{kPrimitiveElements, "write"}, {kPrimitiveElements, "scatter"}, "scatter"};

/// A vector packs its booleans, and nothing promises that a library's own container is contiguous.
bool liesInARow(const Container& container, const api::Type& element) {
  if (!element.is(api::Type::Kind::Primitive) || !container.record().isStandard) return false;
  return container.storage == Storage::InPlace ||
         (container.storage == Storage::Contiguous && !element.is(api::Primitive::Bool));
}

/// Whether its memory is that of a Java array.
bool isContiguous(const Container& container, const api::Type& element) {
  return isLikeJava(element) && liesInARow(container, element);
}

/// In `result`, kSelf is the container, which is the first word.
binding::Slot thunkFor(const Container& container, std::size_t words, const cpp::Code& result) {
  const cpp::Code self = cpp::ref(container.record().type.cpp, cpp::word(0));
  return cpp::Thunk(groupOf(container.type()), words, result.with(cpp::kSelf, self),
                    {"container/primitives.hpp"});
}

Expr addressOfFirst(const Container& container) {
  return java::step::call(thunkFor(container, 1, cpp::toWord(cpp::call("std::data", {cpp::kSelf}))),
                          container.self());
}

Expr copying(const Copy& copy, const Container& container, const api::Type& element,
             const Expr& array) {
  if (isContiguous(container, element))
    return copy.whole(java::kThis, addressOfFirst(container), array);
  const std::string function =
      isNarrowLong(element) ? fmt::format("{}Longs", copy.function) : std::string(copy.function);
  const cpp::Code call =
      cpp::code("sunda::{}<{}>({}, {})", function, element.cpp, cpp::kSelf, cpp::word(1));
  return copy.byElement(java::kThis, container.self(), java::kLibrary, thunkFor(container, 2, call),
                        array);
}

}  // namespace

void addDirectAccess(Container& container, const api::Type& element) {
  if (!isContiguous(container, element) || container.storage != Storage::Contiguous) return;
  // This thunk compiles only if the vector starts with the two pointers that Java will read.
  const binding::Method checked{
      .needs = {thunkFor(container, 1, cpp::call("sunda::requireEndsFirst", {cpp::kSelf}))}};
  const java::Primitive type = javaTypesOf(element.primitive).value;
  const Expr place = kAddressAt(java::kSelf, java::argument(0), java::number(java::bytesOf(type)));
  const api::Parameter index = parameter("i", sizeType());
  container.addReader(
      {.name = "get", .parameters = {index}, .inJava = java::load(type, place), .method = checked},
      element);
  container.addWriter({.name = "put",
                       .parameters = {index},
                       .inJava = java::store(type, place, java::argument(1)),
                       .returnsThis = true,
                       .method = checked},
                      element);
}

void addBulkRead(Container& container, const api::Type& element, const MaybeSlot& size) {
  if (!hasJavaArray(element)) return;
  const java::Type array = javaTypesOf(element.primitive).array();
  const Expr values = java::create(array, {java::step::arrayLength(java::callOwn("size"))});
  container.addJava({.name = "get",
                     .result = array,
                     .body = {java::returning(copying(kRead, container, element, values))}},
                    {size});
}

std::optional<Expr> bulkWrite(const Container& container, const api::Type& element,
                              const Expr& array) {
  return hasJavaArray(element) ? std::optional(copying(kWrite, container, element, array))
                               : std::nullopt;
}

void addDataView(Container& container, const api::Type& element, const MaybeSlot& size) {
  if (!liesInARow(container, element) || !hasJavaArray(element)) return;
  const java::Type pointer = javaTypesOf(element.primitive).pointer;
  const Expr view =
      kView(java::blank(pointer), java::kThis, container.self(), addressOfFirst(container),
            java::callOwn("size"), java::kLibrary, shapeSlot(container.record()));
  container.addJava(
      {.name = "data",
       .result = pointer,
       .body = {java::returning(view)},
       .rank = binding::Rank::Addition,
       .doc = {.note = "The elements in place, with no copy; or null if there are none."}},
      {size});
}

}  // namespace sunda::types

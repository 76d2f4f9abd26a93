#include "types/common/container.hpp"

#include <algorithm>
#include <array>

#include "binding/java/steps.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/shapes.hpp"

namespace sunda::types {
namespace {

namespace step = java::step;
using binding::Method;
using cpp::code;
using cpp::kExtra;
using cpp::kSelf;
using java::Expr;
using java::Step;
using Kind = api::Type::Kind;

constexpr std::array<std::string_view, 5> kStorageNames{"Contiguous", "Blocks", "Nodes", "Hashed",
                                                        "Unknown"};

/// (container, its address, element's address, library, shape): a source that dies when the element
/// moves.
constexpr Step kGuard{step::kElements, "guard"};
/// The same for a map's value that is inside its node.
constexpr Step kGuardValue{step::kElements, "guardValue"};
/// The same, from an iterator.
constexpr Step kGuardThrough{step::kElements, "guardThrough"};
constexpr Step kIterator{step::kElements, "iterator"};
/// (iterator, container, library, shape): it also ends when C++ changes its container.
constexpr Step kWatched{step::kElements, "watched"};
/// (view, whole): it is const if the whole is.
constexpr Step kPartOf{java::RuntimeClass{"Constness"}, "partOf"};
constexpr Step kConstant{java::RuntimeClass{"Constness"}, "constant"};
constexpr Step kCheckedSize{step::kElements, "size"};
constexpr Step kIsUsable{step::kRanges, "isUsable"};
constexpr Step kText{step::kRanges, "text"};
constexpr Step kByCursor{step::kRanges, "byCursor"};

/// Gives an element's view its source at once, so that the call adds no keep-alive of its own.
Result withSource(Result result, const Expr& source) {
  result.mappings[0].value = result.mappings[0].value.with(java::kSource, source);
  if (result.dependence == Dependence::View) result.dependence = Dependence::None;
  result.isObjectView = false;
  return result;
}

/// Whether Java's view is of the element itself, and not of what that points at.
bool isViewedInPlace(const api::Type& element, const Context& context) {
  return element.is(Kind::Record) && context.hasClass(element.record);
}

/// A key is always const, and other elements are if their container is.
Result withConstness(Result result, const api::Type& element, const Container& container) {
  const Context& context = container.builder.context;
  const bool isSpan = container.storage == Container::Storage::InPlace &&
                      container.record().templateName != "std::array";
  if (isSpan || !isViewedInPlace(element, context) || !canBeConstant(*element.record, context))
    return result;
  Expr& value = result.mappings[0].value;
  value = element.isConst ? kConstant(value) : kPartOf(value, java::kThis);
  return result;
}

Expr adopting(const std::string& given) {
  return step::adopt(java::kLibrary, java::kThis, java::variable(given));
}

}  // namespace

java::Type iteratorClassOf(const java::Type& container) {
  const java::ClassName& name = *container.as<java::ClassName>();
  return name.nested(name.simple() == "Iterator" ? "_Iterator" : "Iterator");
}

std::string cursorTypeOf(const api::Record& container) {
  return "sunda::Cursor<" + container.type.cpp + ">";
}

Result cursorResult(const api::Record& container, const Expr& source, std::string_view header,
                    const Context& context) {
  const java::Type& owner = context.classOf(container);
  const cpp::Thunk destroy = destroyThunk(owner, cursorTypeOf(container), {header});
  ResultMapping mapping = owningMapping(iteratorClassOf(owner), ownershipSlot(destroy, 0));
  mapping.value = kIterator(mapping.value, source);
  return {.cpp = cpp::toWord(cpp::kValue), .mappings = {mapping}, .headers = {header}};
}

ArgumentMapping cursorMapping(const java::Type& container) {
  return {.type = iteratorClassOf(container),
          .word = step::address(java::kValue, java::kName),
          .isObject = true};
}

cpp::Code Container::cppStorage() const {
  return code("sunda::Storage::{}", kStorageNames.at(static_cast<std::size_t>(storage)));
}

Expr Container::self() const { return addressOfThis(record(), builder.context); }

MaybeSlot Container::add(Callable callable) {
  if (std::ranges::any_of(callable.expressions,
                          [](const cpp::Code& each) { return each.has(kExtra); })) {
    callable.extraWord = step::change(java::kScratch, java::kLibrary, self());
    callable.views.writesReceiver = true;
    // The change must end the old views before the call's own result is made.
    if (callable.resultConversion) callable.after.emplace_back(step::writeBack());
  }
  callable.headers.push_back(header_);
  return builder.add(callable);
}

MaybeSlot Container::addReader(Callable callable, const api::Type& element) {
  const Converted<Result> result = elementResult(element, builder);
  if (!result) return std::nullopt;
  const bool isMapValue =
      !callable.parameters.empty() && (storage == Storage::Nodes || storage == Storage::Hashed);
  const Step& guard =
      isMapValue && isViewedInPlace(element, builder.context) ? kGuardValue : kGuard;
  const Expr source = storage == Storage::InPlace ? java::kThis
                                                  : guard(java::kThis, self(), java::kValue,
                                                          java::kLibrary, shapeSlot(record()));
  callable.resultConversion = withConstness(withSource(*result, source), element, *this);
  return add(std::move(callable));
}

void Container::keepElement(Callable& callable, std::size_t index) {
  const api::Parameter& given = callable.parameters[index];
  const Converted<Argument> argument = elementArgument(given.type, builder);
  if (argument && argument->lends != Argument::Lends::Nothing) {
    callable.contract.stored.push_back(index);
  } else if (given.type.is(Kind::Record) && canHoldAddresses(given.type.record)) {
    callable.after.emplace_back(adopting(given.name));
  }
}

MaybeSlot Container::addWriter(Callable callable, const api::Type& element) {
  callable.parameters.push_back(parameter("value", withoutConst(element)));
  keepElement(callable, callable.parameters.size() - 1);
  callable.views.writesReceiver = !record().isView || record().templateName == "std::array";
  return add(std::move(callable));
}

MaybeSlot Container::addCursor(Callable callable) {
  callable.resultConversion = cursorResult(record(), java::kThis, header_, builder.context);
  if (storage != Storage::InPlace) {
    Expr& value = callable.resultConversion->mappings[0].value;
    value = kWatched(value, java::kThis, java::kLibrary, shapeSlot(record()));
  }
  return add(std::move(callable));
}

MaybeSlot Container::addConstructor(Callable callable) {
  callable.kind = Method::Kind::Constructor;
  callable.resultConversion = constructorResult(record(), builder.context);
  return add(std::move(callable));
}

MaybeSlot Container::addDefaultConstructor() {
  return addConstructor({.expressions = {code("new {}()", record().type.cpp)}});
}

void Container::addJava(Method method, const std::vector<MaybeSlot>& called) {
  // In a container of `void*`, it takes the place of Pointer's own.
  if (method.signature() == binding::Signature{"put", {java::kPointer}}) {
    method.overridesInherited = true;
    method.annotations.push_back(java::annotation("SuppressWarnings", "unchecked"));
  }
  builder.addJava(std::move(method), called);
}

void Container::addAssignment(std::string_view function, bool mayHoldAddresses) {
  add({.name = "put",
       .parameters = {parameter("other", constReferenceTo(record().type))},
       .expressions = {cpp::call(function, {kSelf, cpp::argument(0), kExtra})},
       .returnsThis = true,
       .after = mayHoldAddresses ? java::Block{adopting("other")} : java::Block{}});
}

MaybeSlot Container::addSize() {
  add({.name = "empty", .result = boolType(), .expressions = {code("{}.size() == 0", kSelf)}});
  return add({.name = "size", .result = sizeType(), .expressions = {code("{}.size()", kSelf)}});
}

MaybeSlot Container::addClear() {
  return add({.name = "clear", .expressions = {cpp::call("sunda::clear", {kSelf, kExtra})}});
}

void Container::addToString(const std::string& opening, const std::string& closing,
                            const std::vector<MaybeSlot>& called) {
  const Expr text = java::conditional(kIsUsable(java::kThis),
                                      kText(java::kThis, java::text(opening), java::text(closing)),
                                      Expr(java::Builtin::Super).call("toString"));
  addJava({.name = "toString",
           .result = java::kString,
           .body = {java::returning(text)},
           .annotations = {{"Override"}},
           .overridesInherited = true},
          called);
}

std::vector<MaybeSlot> Container::addIterator(const std::vector<Access>& accesses) {
  ClassBuilder iterator = builder.forClass(builder.needs.nestedClasses.emplace_back(binding::Class{
      .type = iteratorClassOf(type()),
      .runtimeBase = java::kPointer,
      .annotations = {{"NoOffset"}, java::annotation("Name", "iterator")},
      .doc = {.note = "A place in the container. It throws once its element is moved or removed."},
      .methods = {binding::castConstructor(""), binding::nullConstructor("")}}));
  const auto addToIterator = [&](Callable callable) {
    callable.receiverCpp = cpp::ref(cursorTypeOf(record()), cpp::kValue);
    callable.receiverWord = cursorMapping(type()).word.on("this");
    callable.headers.push_back(header_);
    return iterator.add(callable);
  };

  std::vector<MaybeSlot> pass{addToIterator(
      {.name = "increment", .expressions = {code("{}.increment()", kSelf)}, .returnsThis = true})};
  Callable equals{.name = "equals",
                  .result = boolType(),
                  .expressions = {code("{}.equals({})", kSelf, cpp::argument(0))}};
  takeCursor(equals, "other");
  addToIterator(std::move(equals));
  for (const Access& access : accesses) {
    pass.emplace_back();
    if (const Converted<Result> result = elementResult(access.type, builder)) {
      pass.back() = addToIterator(
          {.name = access.name,
           .expressions = {code("{}.get(){}", kSelf, access.field)},
           .resultConversion = withConstness(
               withSource(*result, kGuardThrough(java::kThis, java::kValue)), access.type, *this)});
    }
  }
  pass.push_back(
      addCursor({.name = "begin", .expressions = {cpp::call("sunda::beginOf", {kSelf})}}));
  addCursor({.name = "end", .expressions = {cpp::call("sunda::endOf", {kSelf})}});
  return pass;
}

Expr Container::passByCursor(const Expr& get) const {
  const Expr iterator = java::typeName(iteratorClassOf(type()));
  return kByCursor(java::callOwn("begin"), java::methodReference(iterator, "increment"), get);
}

void Container::addPassByCursor(const api::Type& element, const std::vector<MaybeSlot>& pass) {
  const Converted<Result> result = elementResult(element, builder);
  if (!result) return;
  const Expr get = java::methodReference(java::typeName(iteratorClassOf(type())), "get");
  addIterable(builder, result->mappings[0].type, passByCursor(get), pass);
  addToString("[", "]", pass);
}

void Container::takeCursor(Callable& callable, const std::string& name) const {
  callable.take(parameter(name, voidType()), {.cpp = cpp::ref(cursorTypeOf(record()), cpp::kValue),
                                              .mappings = {cursorMapping(type())}});
}

void Container::takeSize(Callable& callable, const api::Type& element) {
  Argument size = *builder.argument(sizeType());
  size.mappings[0].word = kCheckedSize(java::kValue, step::valueOf(binding::sizeOf(element)));
  callable.take(parameter("size", sizeType()), std::move(size));
}

}  // namespace sunda::types

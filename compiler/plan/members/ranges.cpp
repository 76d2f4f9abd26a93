#include "binding/java/steps.hpp"
#include "plan/members/parts.hpp"
#include "types/common/element.hpp"
#include "types/common/object.hpp"
#include "types/common/shapes.hpp"
#include "types/common/standard_iterator.hpp"

namespace sunda::plan {
namespace {

using cpp::code;
using types::Dependence;
using Kind = api::Type::Kind;

/// (library, range, walk, slot, function): an Iterator over a sunda::Walk, which is the pair of C++
/// iterators. The slot has the thunks that free it, advance it and read its element.
constexpr java::Step kByWalk{java::step::kRanges, "byWalk"};
/// The same with (class, shape, positions) after the slot, to end the pass when C++ changes the
/// range.
constexpr java::Step kByWatchedWalk{java::step::kRanges, "byWatchedWalk"};
/// The same as the first with one more slot, whose thunk says if a view's container is as it was.
constexpr java::Step kByViewWalk{java::step::kRanges, "byViewWalk"};

/// The public method with no arguments that a call on a writable object finds, here or in a base.
const api::Function* methodOf(const api::Record& record, const std::string& name) {
  const api::Function* found = nullptr;
  for (const api::Function& function : record.functions) {
    const bool isMatch = function.kind == api::Function::Kind::Method && function.name == name &&
                         function.access == api::Access::Public && function.parameters.empty();
    if (isMatch && (found == nullptr || !function.isConst)) found = &function;
  }
  for (const api::Base& base : record.bases) {
    if (found == nullptr) found = methodOf(*base.record, name);
  }
  return found;
}

/// What `*iterator` gives: an element in its place, or else a value that the iterator makes.
struct Element {
  api::Type type;
  bool isInPlace = true;
};

std::optional<Element> elementBehind(const api::Record& iterator) {
  if (const auto element = types::elementOfStandardIterator(iterator)) return Element{*element};
  if (const api::Function* star = methodOf(iterator, "operator*")) {
    return Element{star->result.value(), star->result.is(Kind::Reference)};
  }
  for (const api::Base& base : iterator.bases) {
    if (auto element = elementBehind(*base.record)) return element;
  }
  return std::nullopt;
}

std::optional<Element> elementOf(const api::Record& range) {
  if (range.isStandard) {
    // Of the standard classes, the reader gives an `operator*` to the views of <ranges> alone.
    const auto star = std::ranges::find(range.functions, "operator*", &api::Function::name);
    if (star == range.functions.end()) return std::nullopt;
    return Element{star->result.value(), star->result.is(Kind::Reference)};
  }
  const api::Function* begin = methodOf(range, "begin");
  if (begin == nullptr || methodOf(range, "end") == nullptr) return std::nullopt;
  const api::Type& iterator = begin->result.value();
  if (iterator.is(Kind::Pointer) && !iterator.target().is(Kind::Void))
    return Element{iterator.target()};
  return iterator.is(Kind::Record) ? elementBehind(*iterator.record) : std::nullopt;
}

/// Java lets a class be Iterable of one type only, so a subclass can only override with the same.
bool inheritsIterable(const api::Record& record, const Element& element,
                      const types::Context& context) {
  const binding::Hierarchy& hierarchy = context.hierarchy;
  for (const api::Record* base = hierarchy.superclassOf(record); base != nullptr;
       base = hierarchy.superclassOf(*base)) {
    if (types::familyOf(*base, context) != nullptr) return true;
    if (const auto inherited = elementOf(*base)) {
      return inherited->type.cpp != element.type.cpp ||
             methodOf(*base, "begin") == methodOf(record, "begin");
    }
  }
  return false;
}

}  // namespace

void planRange(types::ClassBuilder& builder) {
  const api::Record& record = builder.record();
  const auto element = elementOf(record);
  if (!element || inheritsIterable(record, *element, builder.context)) return;
  const bool isNewObject = !element->isInPlace && element->type.is(Kind::Record);
  const auto result =
      isNewObject ? builder.result(element->type) : types::elementResult(element->type, builder);
  if (!result) return;

  cpp::Headers headers = result->headers;
  headers.emplace_back(record.isStandard ? "container/view_walk.hpp" : "container/walk.hpp");
  const auto thunk = [&](const cpp::Code& word) {
    return cpp::Thunk(types::groupOf(builder.owner.type), 1, word, headers);
  };
  const cpp::Code walkType =
      code("sunda::{}<{}>", record.isStandard ? "ViewWalk" : "Walk", record.type.cpp);
  const cpp::Code walk = cpp::ref(walkType, cpp::word(0));
  const binding::Slot start =
      thunk(cpp::toWord(code("new {}({})", walkType, cpp::ref(record.type.cpp, cpp::word(0)))));
  const protocol::WalkThunks<binding::Cell> row{
      .destroy = thunk(code("sunda::destroy<{}>({})", walkType, cpp::word(0))),
      .step = thunk(code("{}.step()", walk)),
      .read = thunk(result->cpp.with(cpp::kValue, code("{}.get()", walk)))};
  const binding::Slot steps("walk", binding::cellsOf(row));

  const types::ResultMapping& mapping = result->mappings.front();
  const java::Expr source = java::variable("source");
  java::Expr value =
      mapping.value.with({{java::kValue, java::variable("word")}, {java::kSource, source}});
  if (result->dependence == Dependence::Borrower) value = java::step::borrow(value, source);
  if (result->dependence == Dependence::Keeper) value = java::step::keep(value, source);
  const java::Expr started = java::step::call(start, types::addressOfThis(record, builder.context));
  const java::Expr reader = java::lambda({"word", "source"}, value);
  java::Expr pass = kByWalk(java::kLibrary, java::kThis, started, steps, reader);
  if (record.isStandard) {
    const binding::Slot test = thunk(code("{}.isValid()", walk));
    pass = kByViewWalk(java::kLibrary, java::kThis, started, steps, test, reader);
  } else if (types::mayOwn(record, types::voidType(), builder.context)) {
    const api::Type& iterator = methodOf(record, "begin")->result.value();
    const bool isPair = methodOf(record, "end")->result.value().cpp == iterator.cpp;
    pass = kByWatchedWalk(java::kLibrary, java::kThis, started, steps,
                          java::classLiteral(builder.owner.type), types::shapeSlot(record),
                          types::positionsSlot(iterator, isPair), reader);
  }
  types::addIterable(builder, mapping.type, pass, {});
}

}  // namespace sunda::plan

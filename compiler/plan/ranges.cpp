#include <fmt/format.h>

#include "binding/text.hpp"
#include "plan/passes.hpp"
#include "types/container.hpp"
#include "types/object.hpp"
#include "types/standard_iterator.hpp"

namespace sunda::plan {
namespace {

using binding::fill;
using Kind = api::Type::Kind;
using Link = types::Result::Link;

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
  const api::Function* begin = methodOf(range, "begin");
  if (begin == nullptr || methodOf(range, "end") == nullptr) return std::nullopt;
  const api::Type& iterator = begin->result.value();
  if (iterator.is(Kind::Pointer) && !iterator.target().is(Kind::Void)) return Element{iterator.target()};
  return iterator.is(Kind::Record) ? elementBehind(*iterator.record) : std::nullopt;
}

std::optional<types::Result> conversionOf(const Element& element, Planner& planner) {
  if (element.isInPlace || !element.type.is(Kind::Record)) return types::elementResult(element.type, planner);
  try {
    return types::resultFor(element.type, {}, planner);
  } catch (const types::Unsupported&) {
    return std::nullopt;
  }
}

/// Java lets a class be Iterable of one type only, so a subclass can but override with the same.
bool inheritsIterable(const binding::Class& owner, const Element& element, Planner& planner) {
  for (const binding::Class* base = owner.base; base != nullptr; base = base->base) {
    if (types::familyOf(*base->record, planner) != nullptr) return true;
    if (const auto inherited = elementOf(*base->record)) {
      return inherited->type.cpp != element.type.cpp ||
             methodOf(*base->record, "begin") == methodOf(*owner.record, "begin");
    }
  }
  return false;
}

}  // namespace

void planRange(binding::Class& owner, Planner& planner) {
  const api::Record& record = *owner.record;
  const auto element = elementOf(record);
  if (!element || inheritsIterable(owner, *element, planner)) return;
  const auto result = conversionOf(*element, planner);
  if (!result) return;

  std::vector<api::Snippet> snippets = result->snippets;
  snippets.push_back(types::include("container/walk.hpp"));
  const auto thunk = [&](const std::string& word) {
    return planner.thunk(owner.path(), 1, {"return " + word + ";"}, snippets);
  };
  const std::string walk = "sunda::Walk<" + record.type.cpp + ">";
  const auto start =
      planner.slot({thunk(fmt::format("sunda::from(new {}(sunda::ref<{}>(a0)))", walk, record.type.cpp))});
  const auto steps =
      planner.slot({thunk("sunda::destroy<" + walk + ">(a0)"), thunk("sunda::ref<" + walk + ">(a0).step()"),
                    thunk(fill(result->cpp, "sunda::ref<" + walk + ">(a0).get()"))});

  const types::ResultForm& form = result->forms.front();
  std::string value = fill(form.value, {{"0", "word"}, {"source", "source"}});
  if (result->link == Link::Borrower) value = "`Lifetimes`.borrow(" + value + ", source)";
  if (result->link == Link::Keeper) value = "`Lifetimes`.keep(" + value + ", source)";
  const std::string self = fill(types::objectWord(record, false, planner), {{"0", "this"}, {"name", "\"this\""}});
  types::addIterable(owner, form.type,
                     fmt::format("`Ranges`.byWalk(LIB$, this, {}, {}, (word, source) -> {})",
                                 binding::callOf(start, {self}), binding::indexOf(steps), value),
                     {});
}

}  // namespace sunda::plan

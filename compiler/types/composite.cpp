#include "types/composite.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "binding/text.hpp"
#include "types/family.hpp"
#include "types/object.hpp"
#include "types/smart_pointer.hpp"

namespace sunda::types {
namespace {

using binding::Method;
using Kind = api::Type::Kind;

std::vector<std::string> endingViewsOf(const std::vector<Composite::Part>& parts) {
  std::set<std::size_t> places;
  for (const Composite::Part& part : parts) {
    // Nothing can point into a number that Java only gets copies of.
    if (part.place && part.type.is(Kind::Record)) places.insert(*part.place);
  }
  std::vector<std::string> lines;
  lines.reserve(places.size());
  for (const std::size_t place : places) lines.push_back(fmt::format("`Contents`.replaced(this, {});", place));
  return lines;
}

bool isPlain(const api::Type& type) { return !type.isConst && !type.isReference(); }

bool isSameValue(const api::Type& first, const api::Type& second) {
  return first.value().is(Kind::Record) ? first.value().record == second.value().record
                                        : first.value().cpp == second.value().cpp;
}

}  // namespace

Composite::Composite(binding::Class& owner, std::vector<Part> parts, Context& context)
    : owner_(owner), parts_(std::move(parts)), context_(context) {}

bool Composite::addParameters(Callable& callable, const std::vector<Part>& parts) {
  for (const Part& part : parts) {
    api::Type type = part.type;
    type.isConst = false;
    Argument argument;
    try {
      argument = argumentFor(type, {}, context_);
    } catch (const Unsupported&) {
      return false;
    }
    const std::size_t index = callable.parameters.size();
    if (argument.lends != Argument::Lends::Nothing || argument.makesTemporary) {
      callable.lifetimes.stored.push_back(index);
    } else if (type.is(Kind::Record) &&
               (type.record->hasPointerMember || type.record->hasReferenceMember || type.record->isView)) {
      callable.lifetimes.copied.push_back(index);
    }
    callable.parameters.push_back(parameter(part.name, type));
    callable.argumentConversions.emplace_back(std::move(argument));
  }
  return true;
}

void Composite::addConstructor(const std::vector<Part>& parts, const std::string& arguments) {
  const api::Record& record = *owner_.record;
  Callable callable{.kind = Method::Kind::Constructor,
                    .result = voidType(),
                    .expressions = {"new " + cpp() + "(" + arguments + ")"},
                    .resultConversion = newObjectResult(record, "this", ownership(record, context_), context_)};
  if (addParameters(callable, parts)) context_.bind(owner_, callable);
}

void Composite::addSetter(const std::string& name, const std::vector<Part>& parts,
                          std::vector<std::string> expressions) {
  const bool sharesPlace = parts.size() == 1 && !parts.front().isPresent.empty();
  Callable callable{.name = name,
                    .result = voidType(),
                    .expressions = std::move(expressions),
                    .returnsThis = true,
                    .lifetimes = {.replacesStored = parts.size() == 1},
                    .after = endingViewsOf(sharesPlace ? parts_ : parts)};
  if (addParameters(callable, parts)) context_.bind(owner_, callable);
}

/// Java for what a view of the part depends on, given `$source`.
std::string Composite::sourceOf(const Part& part) {
  if (!part.place) return "$source";
  if (part.isPresent.empty()) return fmt::format("`Contents`.of($source, {})", *part.place);
  const std::string test = binding::fill(part.isPresent, {{"self", "sunda::ref<const " + cpp() + ">(a0)"}});
  const auto slot = context_.slot({context_.thunk(owner_.path(), 1, {"return " + test + " ? 1 : 0;"}, {})});
  return fmt::format("`Contents`.whilePresent($source, {}, LIB$, {})", *part.place, binding::indexOf(slot));
}

void Composite::addGetter(const std::string& name, const Part& part, const std::string& expression,
                          bool hasStaticForm) {
  const api::Type& value = part.type.value();
  Callable callable{.name = name,
                    .result = value.is(Kind::Record) ? referenceTo(value) : value,
                    .expressions = {expression},
                    .snippets = {include("alternatives.hpp")}};
  Use use{.isExact = part.type.is(Kind::Record) && familyOf(*part.type.record, context_) == nullptr};
  if (value.is(Kind::Pointer)) use.returns = config::Returns::Independent;
  Result result;
  try {
    result = resultFor(callable.result, use, context_);
  } catch (const Unsupported&) {
    return;
  }
  ResultForm& form = result.forms.front();
  if (value.is(Kind::Pointer)) {
    // The pointee outlives this object, which may yet be all that keeps it.
    form.value = "`Lifetimes`.keep(" + form.value + ", this)";
  } else if (result.link == Result::Link::View && part.type.is(Kind::Record)) {
    form.value = binding::fill(form.value, {{"source", sourceOf(part)}});
  }
  const Method forwarder{.kind = Method::Kind::Static,
                         .name = name,
                         .result = form.type,
                         .parameters = {{.annotations = "@`ByRef` ", .type = owner_.marker(), .name = "container"}},
                         .body = {"return container." + name + "();"},
                         .needs = binding::slotsIn({form.value}),
                         .annotations = result.annotations};
  callable.resultConversion = std::move(result);
  const auto slot = context_.bind(owner_, callable);
  if (slot && hasStaticForm) owner_.methods.emplace_back(forwarder).needs.push_back(*slot);
}

void Composite::addQuery(const std::string& name, const api::Type& result, const std::string& expression) {
  context_.bind(owner_, {.name = name, .result = result, .expressions = {expression}, .isConst = true});
}

void Composite::addReset(const std::vector<std::string>& expressions) {
  context_.bind(owner_,
                {.name = "reset", .result = voidType(), .expressions = expressions, .after = endingViewsOf(parts_)});
}

void Composite::addDefaultConstructorAndAssignment() {
  addConstructor({}, "");
  const api::Record& record = *owner_.record;
  Callable assignment{.name = "put",
                      .parameters = {parameter("x", constReferenceTo(record.type))},
                      .result = voidType(),
                      .expressions = {"$self = $0"},
                      .returnsThis = true,
                      .after = endingViewsOf(parts_)};
  if (record.hasPointerMember || record.isView) assignment.lifetimes.copied = {0};
  context_.bind(owner_, assignment);
}

std::optional<std::size_t> placeIfOwning(const api::Type& type, std::size_t index, Context& context) {
  return type.is(Kind::Record) && isUniquePointer(*type.record, context) ? std::optional(index) : std::nullopt;
}

const api::Record* plainTwin(const api::Record& record, Context& context) {
  if (std::ranges::all_of(record.templateArguments, isPlain)) return nullptr;
  for (const api::Record& other : context.api().records) {
    if (other.templateName == record.templateName && std::ranges::all_of(other.templateArguments, isPlain) &&
        std::ranges::equal(other.templateArguments, record.templateArguments, isSameValue)) {
      return &other;
    }
  }
  return nullptr;
}

std::vector<std::string> partWords(const api::Record& record, Context& context) {
  const bool hasTwin = plainTwin(record, context) != nullptr;
  std::vector<std::string> words;
  words.reserve(record.templateArguments.size());
  for (const api::Type& type : record.templateArguments) {
    words.push_back(fmt::format("{}{}{}", hasTwin && type.value().isConst ? "Const" : "", context.wordFor(type),
                                hasTwin && type.isReference() ? "Ref" : ""));
  }
  return words;
}

}  // namespace sunda::types

#include "types/container.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "binding/text.hpp"
#include "types/memory.hpp"
#include "types/object.hpp"

namespace sunda::types {
namespace {

using binding::fill;
using binding::Method;
using Kind = api::Type::Kind;

constexpr std::array<std::string_view, 5> kStorageNames{"Contiguous", "Blocks", "Nodes", "Hashed", "Unknown"};

bool addNeeds(Method& method, const std::vector<MaybeSlot>& needs) {
  for (const MaybeSlot& slot : needs) {
    if (!slot) return false;
    method.needs.push_back(*slot);
  }
  return true;
}

std::string iteratorNameIn(const binding::Class& container) {
  return container.name == "Iterator" ? "_Iterator" : "Iterator";
}

Result rootedIn(Result result, const std::string& source) {
  result.forms[0].value = fill(result.forms[0].value, {{"source", source}});
  if (result.link == Result::Link::View) result.link = Result::Link::None;
  result.isObjectView = false;
  return result;
}

}  // namespace

bool isDeclaredAs(const api::Record& record, config::Family family, std::size_t elements, Context& context) {
  return !record.isStandard && record.templateArguments.size() >= elements && context.traits(record).family == family;
}

std::string containerWord(const api::Record& record, std::size_t elements, const std::string& suffix,
                          Context& context) {
  std::string word;
  for (const api::Type& element : leadingArguments(record, elements)) {
    const std::vector<api::Type> parts = partsOfPair(element);
    word += parts.empty() || suffix != "Vector" ? context.wordFor(element)
                                                : context.wordFor(parts[0]) + context.wordFor(parts[1]);
  }
  return word + (record.isStandard ? suffix : binding::capitalised(binding::camelCase(record.name)));
}

std::vector<api::Type> leadingArguments(const api::Record& record, std::size_t count) {
  return {record.templateArguments.begin(), record.templateArguments.begin() + static_cast<std::ptrdiff_t>(count)};
}

api::Type withoutConst(api::Type type) {
  type.isConst = false;
  return type;
}

std::vector<api::Type> partsOfPair(const api::Type& type) {
  if (!type.is(Kind::Record) || type.record->templateName != "std::pair") return {};
  return type.record->templateArguments;
}

std::string boxed(const std::string& java) {
  if (java.starts_with('`')) return java;
  if (java == "int") return "`Integer`";
  return java == "char" ? "`Character`" : "`" + binding::capitalised(java) + "`";
}

std::optional<Result> elementResult(const api::Type& element, Context& context) {
  try {
    Result result =
        element.is(Kind::Record)
            ? resultFor(element.isConst ? constReferenceTo(element) : referenceTo(element), {.isExact = true}, context)
            : resultFor(element, {.returns = config::Returns::Independent}, context);
    result.forms.resize(1);
    return result;
  } catch (const Unsupported&) {
    return std::nullopt;
  }
}

std::optional<Argument> elementArgument(const api::Type& element, Context& context) {
  try {
    return argumentFor(withoutConst(element), {}, context);
  } catch (const Unsupported&) {
    return std::nullopt;
  }
}

void addIterable(binding::Class& owner, const std::string& element, const std::string& iterator,
                 const std::vector<MaybeSlot>& needs) {
  Method method{.name = "iterator",
                .result = "`Iterator`<" + boxed(element) + ">",
                .body = {"return " + iterator + ";"},
                .rank = binding::Rank::Addition,
                .implements = "`Iterable`<" + boxed(element) + ">"};
  if (addNeeds(method, needs)) owner.methods.push_back(std::move(method));
}

std::string iteratorMarkerOf(const binding::Class& container) {
  return "`" + container.path() + "/" + iteratorNameIn(container) + "`";
}

std::string cursorTypeOf(const binding::Class& container) {
  return "sunda::Cursor<" + container.record->type.cpp + ">";
}

Result cursorResult(const binding::Class& container, const std::string& source, const api::Snippet& header,
                    Context& context) {
  const auto destroy = destroyThunk(container, cursorTypeOf(container), {header}, context);
  const auto ownership = context.slot({destroy, std::int64_t{0}, std::int64_t{0}});
  const std::string java = iteratorMarkerOf(container);
  return {.cpp = "sunda::from($0)",
          .forms = {{.type = java,
                     .value = fmt::format("`Elements`.iterator(LIB$.own({}, $0, {}), {})", blank(java),
                                          binding::indexOf(ownership), source)}},
          .snippets = {header}};
}

Container::Container(binding::Class& owner, Storage storage, const std::string& header, Context& context)
    : owner_(owner), storage_(storage), header_(include("container/" + header)), context_(context) {}

std::string Container::self() const {
  return fill(objectWord(record(), false, context_), {{"0", "this"}, {"name", "\"this\""}});
}

MaybeSlot Container::add(Callable callable) {
  for (std::string& expression : callable.expressions) {
    if (storage_ != Storage::InPlace) {
      const std::string_view name = kStorageNames.at(static_cast<std::size_t>(storage_));
      expression = fill(expression, {{"storage", fmt::format("sunda::Storage::{}", name)}});
    }
    if (expression.find("$extra") != std::string::npos) {
      callable.extraWord = "`Elements`.change(scratch$, " + self() + ")";
      callable.usesScratch = true;
    }
  }
  // A view or iterator that the call returns is younger than the change.
  if (callable.usesScratch && callable.resultConversion) callable.after.emplace_back("scratch$.writeBack();");
  callable.snippets.push_back(header_);
  return context_.bind(owner_, callable);
}

MaybeSlot Container::addReader(Callable callable, const api::Type& element) {
  const auto result = elementResult(element, context_);
  if (!result) return std::nullopt;
  callable.resultConversion =
      rootedIn(*result, storage_ == Storage::InPlace ? "this" : "`Elements`.guard(this, " + self() + ", $0)");
  return add(std::move(callable));
}

void Container::keepElement(Callable& callable, std::size_t index) const {
  const api::Parameter& given = callable.parameters[index];
  const api::Record* record = given.type.is(Kind::Record) ? given.type.record : nullptr;
  const auto argument = elementArgument(given.type, context_);
  if (argument && argument->lends != Argument::Lends::Nothing) {
    callable.lifetimes.stored.push_back(index);
  } else if (record != nullptr && (record->hasPointerMember || record->hasReferenceMember || record->isView)) {
    callable.after.push_back("`Lifetimes`.adopt(LIB$, this, " + given.name + ");");
  }
}

MaybeSlot Container::addWriter(Callable callable, const api::Type& element) {
  callable.parameters.push_back(parameter("value", withoutConst(element)));
  keepElement(callable, callable.parameters.size() - 1);
  return add(std::move(callable));
}

MaybeSlot Container::addCursor(Callable callable) {
  callable.resultConversion = cursorResult(owner_, "this", header_, context_);
  return add(std::move(callable));
}

MaybeSlot Container::addConstructor(Callable callable) {
  callable.kind = Method::Kind::Constructor;
  callable.resultConversion = newObjectResult(record(), "this", ownership(record(), context_), context_);
  return add(std::move(callable));
}

void Container::addJava(Method method, const std::vector<MaybeSlot>& needs) {
  // In a container of `void*`, it takes the place of Pointer's own.
  if (method.name == "put" && method.parameters.size() == 1 && method.parameters[0].type == "`Pointer`") {
    method.overridesInherited = true;
    method.annotations += "@`SuppressWarnings`(\"unchecked\") ";
  }
  if (addNeeds(method, needs)) owner_.methods.push_back(std::move(method));
}

void Container::addAssignment(const std::string& function) {
  Callable put{.name = "put",
               .parameters = {parameter("other", constReferenceTo(record().type))},
               .expressions = {"sunda::" + function + "($self, $0, $extra)"},
               .returnsThis = true};
  if (record().hasPointerMember || record().hasReferenceMember || record().isView) {
    put.after = {"`Lifetimes`.adopt(LIB$, this, other);"};
  }
  add(std::move(put));
}

MaybeSlot Container::addSize() {
  add({.name = "empty", .result = boolType(), .expressions = {"$self.size() == 0"}});
  return add({.name = "size", .result = sizeType(), .expressions = {"$self.size()"}});
}

MaybeSlot Container::addClear() {
  return add({.name = "clear", .result = voidType(), .expressions = {"sunda::clear($self, $extra)"}});
}

void Container::addToString(const std::string& brackets, const std::vector<MaybeSlot>& needs) {
  addJava(
      {.name = "toString",
       .result = "`String`",
       .body = {fmt::format(R"(return `Ranges`.isUsable(this) ? `Ranges`.text(this, "{}", "{}") : super.toString();)",
                            brackets.front(), brackets.back())},
       .annotations = "@`Override` ",
       .overridesInherited = true},
      needs);
}

MaybeSlot Container::addToIterator(Callable callable) {
  callable.receiverCpp = "sunda::ref<" + cursorType() + ">($0)";
  callable.receiverWord = R"(`Args`.address(this, "this"))";
  callable.snippets.push_back(header_);
  return context_.bind(*iterator_, callable);
}

std::vector<MaybeSlot> Container::addIterator(const std::vector<Access>& accesses) {
  iterator_ = &context_.binding().classes.emplace_back(
      binding::Class{.package = owner_.package,
                     .name = iteratorNameIn(owner_),
                     .outer = &owner_,
                     .runtimeBase = "`Pointer`",
                     .annotations = R"(@`NoOffset` @`Name`("iterator") )",
                     .doc = {.note = "A place in the container. It throws once its element is moved or removed."}});
  owner_.nested.push_back(iterator_);
  iterator_->methods = {
      {.kind = Method::Kind::Constructor, .parameters = {{.type = "`Pointer`", .name = "p"}}, .body = {"super(p);"}},
      {.kind = Method::Kind::Constructor, .body = {"super((`Pointer`) null);"}}};

  std::vector<MaybeSlot> needs{
      addToIterator({.name = "increment", .expressions = {"$self.increment()"}, .returnsThis = true})};
  Callable equals{.name = "equals", .result = boolType(), .expressions = {"$self.equals($0)"}};
  takeCursor(equals, "other");
  addToIterator(std::move(equals));
  for (const Access& access : accesses) {
    const auto result = elementResult(access.type, context_);
    needs.push_back(!result
                        ? std::nullopt
                        : addToIterator({.name = access.name,
                                         .expressions = {"$self.get()" + access.field},
                                         .resultConversion = rootedIn(*result, "`Elements`.guardThrough(this, $0)")}));
  }
  needs.push_back(addCursor({.name = "begin", .expressions = {"sunda::beginOf($self)"}}));
  addCursor({.name = "end", .expressions = {"sunda::endOf($self)"}});
  return needs;
}

std::string Container::passByCursor(const std::string& get) const {
  return fmt::format("`Ranges`.byCursor(begin(), {}::increment, {})", iteratorMarker(), get);
}

void Container::takeCursor(Callable& callable, const std::string& name) const {
  callable.argumentConversions.resize(callable.parameters.size());
  callable.parameters.push_back(parameter(name, voidType()));
  callable.argumentConversions.emplace_back(
      Argument{.cpp = "sunda::ref<" + cursorType() + ">($0)",
               .forms = {{.type = iteratorMarker(), .word = "`Args`.address($0, $name)", .isObject = true}}});
}

void Container::takeSize(Callable& callable, const api::Type& element) const {
  Argument size = argumentFor(sizeType(), {}, context_);
  size.forms[0].word =
      "`Elements`.size($0, " + binding::valueOf(context_.number(static_cast<std::int64_t>(element.size))) + ")";
  callable.argumentConversions.resize(callable.parameters.size());
  callable.parameters.push_back(parameter("size", sizeType()));
  callable.argumentConversions.emplace_back(std::move(size));
}

}  // namespace sunda::types

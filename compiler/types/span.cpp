#include <fmt/format.h>

#include <algorithm>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/indexed.hpp"
#include "types/primitive.hpp"
#include "types/primitive_elements.hpp"

namespace sunda::types {
namespace {

using binding::fill;
using Kind = api::Type::Kind;

bool isList(const api::Record& record) { return record.templateName == "std::initializer_list"; }

/// A library's span may be read-only whatever its argument says.
bool givesWritableData(const api::Record& record) {
  const auto isWritable = [](const api::Function& function) {
    return function.name == "data" && function.result.is(Kind::Pointer) && !function.result.target().isConst;
  };
  return std::ranges::any_of(record.functions, isWritable) ||
         std::ranges::any_of(record.bases, [](const api::Base& base) { return givesWritableData(*base.record); });
}

api::Type elementOf(const api::Record& record) {
  api::Type element = record.templateArguments.front();
  element.isConst |= record.isStandard ? isList(record) : !givesWritableData(record);
  return element;
}

bool isSpan(const api::Record& record, Context& context) {
  return record.templateName == "std::span" || isList(record) || isDeclaredAs(record, config::Family::Span, 1, context);
}

/// The library's span that this optional holds, if it is one.
const api::Record* spanInOptional(const api::Record& record, Context& context) {
  if (record.templateName != "std::optional") return nullptr;
  const api::Record* value =
      record.templateArguments[0].is(Kind::Record) ? record.templateArguments[0].record : nullptr;
  return value != nullptr && !value->isStandard && isSpan(*value, context) ? value : nullptr;
}

bool extendsSpan(const binding::Class& type, Context& context) {
  return type.base != nullptr && isSpan(*type.base->record, context);
}

/// An initializer list of strings or objects is made from a Java array of them.
void gatherInto(Argument& list, const api::Type& element, Context& context) {
  const auto each = elementArgument(element, context);
  if (!each || each->takesObject) return;
  const std::string type = spelling(withoutConst(element));
  list.cpp = fmt::format("sunda::Gathered<{0}>($0, [](sunda::word each) -> {0} {{ return {1}; }}).list()", type,
                         fill(each->cpp, "each"));
  list.snippets.insert(list.snippets.end(), each->snippets.begin(), each->snippets.end());
  for (const ArgumentForm& form : each->forms) {
    if (form.isAlternative || !form.type.starts_with('`') || form.type.ends_with("[]")) continue;
    list.forms.push_back({.type = form.type + "[]",
                          .word = fmt::format("`Spans`.each(scratch$, `Args`.present($0, $name), each$ -> {})",
                                              fill(form.word, "each$")),
                          .usesScratch = true,
                          .isObject = true,
                          .isAddition = true,
                          .isVarargs = true});
  }
  list.nullableWord.clear();
}

/// `std::span`, `std::initializer_list` and a library's own spans.
class SpanFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override { return isSpan(record, context); }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  bool keepsDeclaredMembers(const api::Record& record, Context&) const override { return !record.isStandard; }
  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return leadingArguments(record, 1);
  }

  std::string word(const api::Record& record, Context& context) const override {
    std::string word = containerWord(record, 1, isList(record) ? "InitializerList" : "Span", context);
    if (record.templateName != "std::span") return word;
    const api::Type& element = record.templateArguments[0];
    const api::Type& extent = record.templateArguments[1];
    const bool hasWritableTwin = element.isConst && std::ranges::any_of(context.api().records, [&](const auto& other) {
                                   return other.templateName == "std::span" && !other.templateArguments[0].isConst &&
                                          other.templateArguments[0].cpp == element.cpp &&
                                          other.templateArguments[1].length == extent.length;
                                 });
    return (hasWritableTwin ? "Const" : "") + word +
           (extent.length == ~std::uint64_t{0} ? "" : context.wordFor(extent));
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const api::Record* whole = recordBehind(type);
    if (whole == nullptr || type.is(Kind::Pointer) || !isPassedAsValue(type) || use.isUpcall) return std::nullopt;
    const api::Record* record = claims(*whole, context) ? whole : spanInOptional(*whole, context);
    if (record == nullptr) return std::nullopt;
    const api::Type element = elementOf(*record);
    const std::string java = context.classOf(*whole).marker();
    const std::string word = fmt::format("`Spans`.of(scratch$, $0, {}.class, {}, $name)", java, !element.isConst);
    const ArgumentForm own{.type = java,
                           .word = fill(word, "`Args`.present($0, $name)"),
                           .usesScratch = true,
                           .isObject = true,
                           .isAddition = isList(*record)};
    Argument argument{.forms = {own}, .annotations = "@`ByVal` ", .nullableWord = word};
    argument.snippets = {include("container/span.hpp")};
    if (!record->isStandard && whole == record) argument.axis = record->type.cpp;
    const auto addForm = [&](const std::string& other) -> ArgumentForm& {
      ArgumentForm& form = argument.forms.emplace_back(own);
      form.type = other;
      form.isAddition = record->isStandard;
      return form;
    };

    const binding::Class* vector = nullptr;
    if (isLikeJavaArray(element)) {
      const PrimitiveForms& forms = formsOf(element.primitive);
      if (record->isStandard) addForm(fmt::format("`{}`", forms.pointer));
      ArgumentForm& array = addForm(fmt::format("{}[]", forms.java));
      array.isObject = false;
      array.isCopied = array.isVarargs = true;
    } else if (!isList(*record) && whole == record) {
      vector = context.vectorOf(element);
      if (vector != nullptr) addForm(vector->marker());
    }
    argument.cpp = fmt::format(
        "sunda::{}{}, {}{}>($0)", whole == record ? "span<" : "optionalSpan<" + whole->type.cpp + ", ",
        record->type.cpp, spelling(withoutConst(element)), vector != nullptr ? ", " + vector->record->type.cpp : "");
    if (!isList(*record)) {
      argument.lends = element.is(Kind::Record) ? Argument::Lends::Object : Argument::Lends::Memory;
    } else if (!isLikeJavaArray(element)) {
      gatherInto(argument, element, context);
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    if (!type.is(Kind::Record) || !claims(*type.record, context)) return std::nullopt;
    std::optional<Result> result = objectFamily().result(type, use, context);
    if (use.returns != config::Returns::Independent && context.traits(*type.record).borrows.value_or(true)) {
      result->link = Result::Link::Borrower;
    }
    return result;
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    const api::Record& record = *owner.record;
    const api::Type element = elementOf(record);
    Container container(owner, Container::Storage::InPlace, "span.hpp", context);
    if (!isList(record)) addConstructors(container, element);
    if (extendsSpan(owner, context)) return;
    const Indexed indexed = addIndexed(container, element, "sunda::spanAt");
    addReaders(container, element, indexed);
    addToArray(container, element, indexed);
    if (isList(record)) return;
    try {
      Result data = resultFor(pointerTo(element), {.isExact = true}, context);
      data.forms.resize(1);
      data.isObjectView = false;
      // So that the pointer's own bounds checks apply.
      data.forms[0].value = "`Spans`.bounded(" + data.forms[0].value + ", size())";
      container.add({.name = "data", .expressions = {"$self.data()"}, .resultConversion = data});
    } catch (const Unsupported&) {  // NOLINT(bugprone-empty-catch): Java has no pointer to these elements.
    }
  }

  static void addConstructors(Container& container, const api::Type& element) {
    const std::string& cpp = container.record().type.cpp;
    container.addConstructor({.expressions = {"new " + cpp + "()"}});
    if (const binding::Class* vector = container.context().vectorOf(element)) {
      container.addConstructor(
          {.parameters = {{.name = "vector", .type = referenceTo(vector->record->type), .isLifetimeBound = true}},
           .expressions = {fmt::format("new {0}(sunda::spanOver<{0}>($0.data(), $0.size()))", cpp)}});
    }
    // Only objects that lie side by side in native memory can be spanned, which Java's strings do not.
    const auto inPlace = elementResult(element, container.context());
    if (!isLikeJavaArray(element) && !(element.is(Kind::Record) && inPlace && inPlace->isObjectView)) return;
    Callable over{.parameters = {{.name = "data", .type = pointerTo(element), .isLifetimeBound = true},
                                 parameter("size", sizeType())},
                  .expressions = {fmt::format("new {0}(sunda::spanOver<{0}>($0, $1))", cpp)}};
    Argument size = argumentFor(sizeType(), {}, container.context());
    size.forms[0].word = "`Spans`.length($0, data)";
    over.argumentConversions = {std::nullopt, size};
    container.addConstructor(std::move(over));
  }
};

}  // namespace

const Family& spanFamily() {
  static const SpanFamily family;
  return family;
}

}  // namespace sunda::types

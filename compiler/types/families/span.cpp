#include <algorithm>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/common/indexed.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/primitive.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using java::Expr;
using java::Step;
using Kind = api::Type::Kind;

/// (scratch, array, function): the span of the words that the function makes of the elements.
constexpr Step kSpanOfEach{java::step::kSpans, "each"};
/// The pointer, with this limit.
constexpr Step kBounded{java::step::kSpans, "bounded"};
/// The length, if the pointer has room for it.
constexpr Step kCheckedLength{java::step::kSpans, "length"};

bool isList(const api::Record& record) { return record.templateName == "std::initializer_list"; }

/// A library's span may be read-only whatever its argument says.
bool givesWritableData(const api::Record& record) {
  const auto isWritable = [](const api::Function& function) {
    return function.name == "data" && function.result.is(Kind::Pointer) &&
           !function.result.target().isConst;
  };
  return std::ranges::any_of(record.functions, isWritable) ||
         std::ranges::any_of(record.bases,
                             [](const api::Base& base) { return givesWritableData(*base.record); });
}

api::Type elementOf(const api::Record& record) {
  api::Type element = record.templateArguments.front();
  element.isConst |= record.isStandard ? isList(record) : !givesWritableData(record);
  return element;
}

bool isSpan(const api::Record& record, const Declarations& declarations) {
  return record.templateName == "std::span" || isList(record) ||
         isDeclaredAs(record, config::Family::Span, 1, declarations);
}

/// The library's span that this optional holds, if it is one.
const api::Record* spanInOptional(const api::Record& record, const Context& context) {
  if (record.templateName != "std::optional" || !record.templateArguments[0].is(Kind::Record))
    return nullptr;
  const api::Record* value = record.templateArguments[0].record;
  return !value->isStandard && isSpan(*value, context) ? value : nullptr;
}

/// Whether the headers also have this `std::span<const T>` without the `const`.
bool hasWritableCounterpart(const api::Record& span, const api::Api& api) {
  const std::vector<api::Type>& own = span.templateArguments;
  return own[0].isConst && std::ranges::any_of(api.records, [&](const api::Record& other) {
           return other.templateName == "std::span" && !other.templateArguments[0].isConst &&
                  other.templateArguments[0].cpp == own[0].cpp &&
                  other.templateArguments[1].length == own[1].length;
         });
}

/// An initializer list of strings or objects is made from a Java array of them.
void gatherInto(Argument& list, const api::Type& element, const Context& context) {
  const Converted<Argument> each = argumentFor(withoutConst(element), {}, context);
  if (!each || each->takesObject) return;
  list.cpp =
      code("sunda::Gathered<{0}>({1}, [](sunda::word each) -> {0} {{ return {2}; }}).list()",
           cpp::spelling(withoutConst(element)), cpp::kValue, each->cpp.with(cpp::kValue, "each"));
  binding::append(list.headers, each->headers);
  for (const ArgumentMapping& mapping : each->mappings) {
    if (mapping.isAlternative || !mapping.type.isClass()) continue;
    const Expr toWord =
        java::lambda({"each$"}, mapping.word.with(java::kValue, java::variable("each$")));
    list.mappings.push_back({.type = mapping.type.array(),
                             .word = kSpanOfEach(java::kScratch, presentValue(), toWord),
                             .isObject = true,
                             .isAddition = true,
                             .isVarargs = true});
  }
  list.nullableWord.reset();
}

void addConstructors(Container& container, const api::Type& element) {
  const auto over = [&](const cpp::Code& arguments) {
    return code("new {0}(sunda::spanOver<{0}>({1}))", container.record().type.cpp, arguments);
  };
  container.addDefaultConstructor();
  if (const api::Record* vector = container.builder.context.vectorOf(element)) {
    container.addConstructor(
        {.parameters = {{.name = "vector",
                         .type = referenceTo(vector->type),
                         .isLifetimeBound = true}},
         .expressions = {over(code("{0}.data(), {0}.size()", cpp::argument(0)))}});
  }
  // Only objects that lie side by side in native memory can be spanned, which Java's strings do
  // not.
  const Converted<Result> inPlace = elementResult(element, container.builder);
  if (!hasJavaArray(element) && !(element.is(Kind::Record) && inPlace && inPlace->isObjectView))
    return;
  Callable fromPointer{
      .parameters = {{.name = "data", .type = pointerTo(element), .isLifetimeBound = true}},
      .expressions = {over(cpp::kArguments)}};
  Argument size = *container.builder.argument(sizeType());
  size.mappings[0].word = kCheckedLength(java::kValue, java::variable("data"));
  fromPointer.take(parameter("size", sizeType()), size);
  container.addConstructor(std::move(fromPointer));
}

void addData(Container& container, const api::Type& element) {
  Converted<Result> data = container.builder.result(pointerTo(element), {.isExact = true});
  if (!data) return;
  data->mappings.resize(1);
  data->isObjectView = false;
  // So that the pointer's own bounds checks apply.
  data->mappings[0].value = kBounded(data->mappings[0].value, java::callOwn("size"));
  container.add(
      {.name = "data", .expressions = {code("{}.data()", cpp::kSelf)}, .resultConversion = *data});
}

/// `std::span`, `std::initializer_list` and a library's own spans. A parameter takes the span's own
/// class, or an array, a typed pointer or a vector of its elements.
class SpanFamily final : public Family {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    return isSpan(record, declarations);
  }
  [[nodiscard]] bool hasClass(const api::Record&) const override { return true; }
  [[nodiscard]] bool keepsDeclaredMembers(const api::Record& record) const override {
    return !record.isStandard;
  }
  std::vector<api::Type> elements(const api::Record& record, const Declarations&) const override {
    return leadingArguments(record, 1);
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    std::string name =
        containerName(record, 1, isList(record) ? "InitializerList" : "Span", declarations);
    if (record.templateName != "std::span") return name;
    const api::Type& extent = record.templateArguments[1];
    const bool isDynamic = extent.length == ~std::uint64_t{0};
    return (hasWritableCounterpart(record, declarations.api()) ? "Const" : "") + name +
           (isDynamic ? "" : declarations.namePart(extent));
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const api::Record* whole = recordBehind(type);
    if (whole == nullptr || type.is(Kind::Pointer) || !isPassedAsValue(type) || use.isUpcall)
      return std::nullopt;
    const api::Record* span = claims(*whole, context) ? whole : spanInOptional(*whole, context);
    if (span == nullptr) return std::nullopt;
    const bool isOptional = span != whole;
    const api::Type element = elementOf(*span);
    const java::Type& own = context.classOf(*whole);
    const Expr nullable = java::step::span(java::kScratch, java::kValue, java::classLiteral(own),
                                           java::boolean(!element.isConst), java::kName);
    const Expr word = nullable.with(java::kValue, presentValue());
    Argument argument{
        .mappings = {{.type = own, .word = word, .isObject = true, .isAddition = isList(*span)}},
        .overloadGroup = span->isStandard || isOptional ? "" : span->type.cpp,
        .annotations = {kByVal},
        .nullableWord = nullable,
        .headers = {"container/span.hpp"}};
    const auto addObject = [&](const java::Type& other) {
      argument.mappings.push_back(
          {.type = other, .word = word, .isObject = true, .isAddition = span->isStandard});
    };

    std::vector<cpp::Code> cppTypes{span->type.cpp, cpp::spelling(withoutConst(element))};
    if (isOptional) cppTypes.insert(cppTypes.begin(), whole->type.cpp);
    if (hasJavaArray(element)) {
      const JavaTypes& types = javaTypesOf(element.primitive);
      if (span->isStandard) addObject(types.pointer);
      // What C++ writes to a converted copy would not come back.
      if (isLikeJava(element) || element.isConst) {
        argument.mappings.push_back(
            {.type = types.array(),
             .word = nullable.with(java::kValue, inCppWidth(element, presentValue())),
             .isCopied = true,
             .isAddition = span->isStandard,
             .isVarargs = true});
      }
    } else if (const api::Record* vector = context.vectorOf(element);
               vector != nullptr && !isList(*span) && !isOptional) {
      addObject(context.classOf(*vector));
      cppTypes.emplace_back(vector->type.cpp);
    }
    argument.cpp = code("sunda::{}<{}>({})", isOptional ? "optionalSpan" : "span",
                        cpp::list(cppTypes), cpp::kValue);
    if (!isList(*span)) {
      argument.lends = element.is(Kind::Record) ? Argument::Lends::Object : Argument::Lends::Memory;
    } else if (!hasJavaArray(element)) {
      gatherInto(argument, element, context);
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    if (!type.is(Kind::Record) || !claims(*type.record, context)) return std::nullopt;
    Result result = *objectResult(type, use, context);
    if (use.returns != config::Returns::Independent &&
        context.traits(*type.record).borrows.value_or(true)) {
      result.dependence = Dependence::Borrower;
    }
    return result;
  }

  void addMembers(ClassBuilder& builder) const override {
    const api::Record& record = builder.record();
    const api::Type element = elementOf(record);
    Container container(builder, Container::Storage::InPlace, "container/span.hpp");
    if (!isList(record)) addConstructors(container, element);
    const api::Record* superclass = builder.context.hierarchy.superclassOf(record);
    if (superclass != nullptr && isSpan(*superclass, builder.context)) return;
    const Indexed indexed = addIndexed(container, element, "sunda::spanAt");
    addReaders(container, element, indexed);
    addToArray(container, element, indexed);
    if (!isList(record)) addData(container, element);
  }
};

const Registration<SpanFamily> registration("span");

}  // namespace
}  // namespace sunda::types

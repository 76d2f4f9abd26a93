#include "binding/java/steps.hpp"
#include "types/common/element.hpp"
#include "types/common/object.hpp"
#include "types/common/primitive.hpp"

namespace sunda::types {
namespace {

using java::kScratch;
using java::kValue;
using Kind = api::Type::Kind;

constexpr java::RuntimeClass kSlices{"Slices"};
/// (scratch, value, is written, name): the span of a pointer, a buffer, an array or a vector.
constexpr java::Step kSliceOf{kSlices, "of"};
constexpr java::Step kSliceOfObjects{kSlices, "objects"};
constexpr java::Step kSliceView{kSlices, "view"};

/// What a typed pointer to these elements points at, if Java has one.
const JavaTypes* numbersOf(const api::Type& element) {
  const api::Type& number = element.is(Kind::Enum) ? element.enumeration->underlying : element;
  return isLikeJava(number) ? &javaTypesOf(number.primitive) : nullptr;
}

/// The class of these elements, if Java can have them side by side.
const java::Type* objectsOf(const api::Type& element, const Context& context) {
  return element.is(Kind::Record) && hasJavaClass(*element.record, context)
             ? &context.classOf(*element.record)
             : nullptr;
}

const api::Record* anyVectorOf(const api::Type& element, const Context& context) {
  const api::Record* own = context.libraryVectorOf(element);
  return own != nullptr ? own : context.vectorOf(element);
}

Unsupported noPointerFor(const api::Type& type) {
  return Unsupported(
      "'" + type.written +
      "', whose elements Java has no pointer to. Give its template family = \"span\" "
      "instead.");
}

/// A library's span that has no class in Java: it is a pointer to the first element, with a limit.
class SliceFamily final : public Family {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    return isDeclaredAs(record, config::Family::Slice, 1, declarations);
  }

  std::vector<api::Type> elements(const api::Record& record, const Declarations&) const override {
    return leadingArguments(record, 1);
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    return containerName(record, 1, "Slice", declarations);
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const api::Record* record = type.is(Kind::Pointer) ? nullptr : claimedBehind(type, context);
    if (record == nullptr || !isPassedAsValue(type) || use.isUpcall) return std::nullopt;
    const api::Type& element = record->templateArguments[0];
    const api::Record* vector = isLikeJava(element) ? nullptr : anyVectorOf(element, context);
    Argument argument{
        .cpp = cpp::code("sunda::span<{}, {}{}>({})", record->type.cpp,
                         cpp::spelling(withoutConst(element)),
                         vector != nullptr ? ", " + vector->type.cpp : "", cpp::kValue),
        .overloadGroup = isLikeJava(element) ? "" : record->type.cpp,
        .lends = element.is(Kind::Record) ? Argument::Lends::Object : Argument::Lends::Memory,
        .headers = {"container/span.hpp"}};
    std::vector<ArgumentMapping>& mappings = argument.mappings;
    if (const java::Type* objects = objectsOf(element, context)) {
      const java::Expr first = objectWord(*element.record, /*mayBeNull=*/true, context);
      mappings.push_back(
          {.type = *objects,
           .word = kSliceOfObjects(kScratch, kValue, java::classLiteral(*objects), first),
           .isObject = true});
    }
    if (vector != nullptr) {
      mappings.push_back({.type = context.classOf(*vector),
                          .word = kSliceOf(kScratch, kValue, java::boolean(false), java::kName),
                          .isObject = true});
    }
    if (const JavaTypes* numbers = numbersOf(element)) {
      const java::Expr word =
          kSliceOf(kScratch, kValue, java::boolean(!element.isConst), java::kName);
      mappings.push_back({.type = numbers->pointer, .word = word, .isObject = true});
      if (numbers->buffer)
        mappings.push_back({.type = *numbers->buffer, .word = word, .isCopied = true});
      mappings.push_back(
          {.type = numbers->array(), .word = word, .isCopied = true, .isVarargs = true});
    }
    if (mappings.empty()) throw noPointerFor(type);
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const api::Record* record = type.is(Kind::Pointer) ? nullptr : claimedBehind(type, context);
    if (record == nullptr) return std::nullopt;
    const JavaTypes* numbers = numbersOf(record->templateArguments[0]);
    const java::Type* objects = objectsOf(record->templateArguments[0], context);
    if (numbers == nullptr && objects == nullptr) throw noPointerFor(type);
    const java::Type mapped = numbers != nullptr ? numbers->pointer : *objects;
    const bool isIndependent = use.returns == config::Returns::Independent;
    const java::Expr source = isIndependent ? java::Expr(java::kNull) : java::kSource;
    return Result{
        .cpp = cpp::call("sunda::elementsOf", {cpp::kValue}),
        .mappings = {{.type = mapped,
                      .value = kSliceView(java::kLibrary, java::blank(mapped), kValue, source)}},
        .dependence = isIndependent ? Dependence::None : Dependence::View,
        .headers = {"container/span.hpp"}};
  }
};

const Registration<SliceFamily> registration("slice");

}  // namespace
}  // namespace sunda::types

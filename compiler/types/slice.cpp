#include <fmt/format.h>

#include "types/container.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/object.hpp"
#include "types/primitive.hpp"
#include "types/primitive_elements.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// The library's own vector of these elements, or else the standard one.
const binding::Class* anyVectorOf(const api::Type& element, Context& context) {
  for (const binding::Class& type : context.binding().classes) {
    if (type.record != nullptr && isDeclaredAs(*type.record, config::Family::Vector, 1, context) &&
        type.record->templateArguments[0].cpp == element.cpp) {
      return &type;
    }
  }
  return context.vectorOf(element);
}

/// What a typed pointer to these elements points at, if Java has one.
std::optional<api::Primitive> numberIn(const api::Type& element) {
  const api::Type& number = element.is(Kind::Enum) ? element.enumeration->underlying : element;
  return isLikeJavaArray(number) ? std::optional(number.primitive) : std::nullopt;
}

/// The class of these elements, if Java can have them side by side.
const binding::Class* classIn(const api::Type& element, Context& context) {
  if (!element.is(Kind::Record)) return nullptr;
  return hasJavaClass(*element.record, context) ? &context.classOf(*element.record) : nullptr;
}

void addNumberForms(Argument& argument, api::Primitive number, bool isWritten) {
  const PrimitiveForms& forms = formsOf(number);
  const std::string word = fmt::format("`Slices`.of(scratch$, $0, {}, $name)", isWritten);
  argument.forms.push_back(
      {.type = fmt::format("`{}`", forms.pointer), .word = word, .usesScratch = true, .isObject = true});
  if (!forms.buffer.empty()) {
    argument.forms.push_back(
        {.type = fmt::format("`{}`", forms.buffer), .word = word, .usesScratch = true, .isCopied = true});
  }
  argument.forms.push_back({.type = fmt::format("{}[]", forms.java),
                            .word = word,
                            .usesScratch = true,
                            .isCopied = true,
                            .isVarargs = true});
}

/// A library's span that has no class in Java: it is a pointer to the first element, with a limit.
class SliceFamily final : public Family {
  bool claims(const api::Record& record, Context& context) const override {
    return isDeclaredAs(record, config::Family::Slice, 1, context);
  }

  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return leadingArguments(record, 1);
  }

  std::string word(const api::Record& record, Context& context) const override {
    return containerWord(record, 1, "Slice", context);
  }

  const api::Record* sliceIn(const api::Type& type, Context& context) const {
    const api::Record* record = recordBehind(type);
    return record != nullptr && !type.is(Kind::Pointer) && claims(*record, context) ? record : nullptr;
  }

  static Unsupported noPointerFor(const api::Type& type) {
    return Unsupported("'" + type.written +
                       "', whose elements Java has no pointer to. Give its template family = \"span\" instead.");
  }

  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const api::Record* record = sliceIn(type, context);
    if (record == nullptr || !isPassedAsValue(type) || use.isUpcall) return std::nullopt;
    const api::Type& element = record->templateArguments[0];
    const binding::Class* vector = isLikeJavaArray(element) ? nullptr : anyVectorOf(element, context);
    Argument argument{.cpp = fmt::format("sunda::span<{}, {}{}>($0)", record->type.cpp, spelling(withoutConst(element)),
                                         vector != nullptr ? ", " + vector->record->type.cpp : ""),
                      .axis = isLikeJavaArray(element) ? "" : record->type.cpp,
                      .lends = element.is(Kind::Record) ? Argument::Lends::Object : Argument::Lends::Memory,
                      .snippets = {include("container/span.hpp")}};
    const auto addObjectForm = [&](const binding::Class& java, const std::string& word) {
      argument.forms.push_back({.type = java.marker(), .word = word, .usesScratch = true, .isObject = true});
    };
    if (const binding::Class* java = classIn(element, context)) {
      addObjectForm(*java, fmt::format("`Slices`.objects(scratch$, $0, {}.class, {})", java->marker(),
                                       objectWord(*element.record, true, context)));
    }
    if (vector != nullptr) addObjectForm(*vector, "`Slices`.of(scratch$, $0, false, $name)");
    if (const auto number = numberIn(element)) addNumberForms(argument, *number, !element.isConst);
    if (argument.forms.empty()) throw noPointerFor(type);
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const api::Record* record = sliceIn(type, context);
    if (record == nullptr) return std::nullopt;
    const api::Type& element = record->templateArguments[0];
    const auto number = numberIn(element);
    const binding::Class* objects = classIn(element, context);
    if (!number && objects == nullptr) throw noPointerFor(type);
    const std::string java = number ? fmt::format("`{}`", formsOf(*number).pointer) : objects->marker();
    const bool isIndependent = use.returns == config::Returns::Independent;
    return Result{.cpp = "sunda::elementsOf($0)",
                  .forms = {{.type = java,
                             .value = fmt::format("`Slices`.view(LIB$, {}, $0, {})", blank(java),
                                                  isIndependent ? "null" : "$source")}},
                  .link = isIndependent ? Result::Link::None : Result::Link::View,
                  .snippets = {include("container/span.hpp")}};
  }
};

}  // namespace

const Family& sliceFamily() {
  static const SliceFamily family;
  return family;
}

}  // namespace sunda::types

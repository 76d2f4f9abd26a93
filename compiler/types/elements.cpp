#include <fmt/format.h>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/primitive.hpp"
#include "types/primitive_elements.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// The vector or optional behind `type`, if a rule says that Java sees a pointer to what it holds.
const api::Record* containerBehind(const api::Type& type, Context& context) {
  const api::Record* record = type.is(Kind::Pointer) ? nullptr : recordBehind(type);
  if (record == nullptr || (record->templateName != "std::vector" && record->templateName != "std::optional"))
    return nullptr;
  if (context.traits(*record).family != config::Family::Elements) return nullptr;
  const api::Type& element = record->templateArguments.front();
  if (!element.is(Kind::Record))
    return isLikeJavaArray(element) && !element.is(api::Primitive::Bool) ? record : nullptr;
  return hasJavaClass(*element.record, context) ? record : nullptr;
}

std::string pointerClassOf(const api::Type& element, Context& context) {
  return element.is(Kind::Record) ? context.classOf(*element.record).marker()
                                  : fmt::format("`{}`", formsOf(element.primitive).pointer);
}

/// JavaCPP's form for a vector or optional that a preset gives no name: a pointer to its elements, sized by its limit.
class ElementsFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const api::Record* record = containerBehind(type, context);
    if (record == nullptr || use.isUpcall) return std::nullopt;
    const api::Type& element = record->templateArguments.front();
    const std::string own = context.classOf(*record).marker();
    const ArgumentForm pointer{.type = pointerClassOf(element, context),
                               .word = "`Spans`.from(scratch$, $0, $name)",
                               .usesScratch = true,
                               .isObject = true};
    const ArgumentForm whole{.type = own,
                             .word = "`Spans`.of(scratch$, $0, " + own + ".class, false, $name)",
                             .usesScratch = true,
                             .isObject = true};
    Argument argument{.cpp = fmt::format("static_cast<{}>(sunda::Contained<{}, {}>($0).get())", type.cpp,
                                         record->type.cpp, spelling(element)),
                      .forms = {pointer},
                      .widerForm = whole,
                      .snippets = {include("container/span.hpp")}};
    if (element.is(Kind::Primitive) && !formsOf(element.primitive).buffer.empty()) {
      const PrimitiveForms& forms = formsOf(element.primitive);
      for (std::string java : {fmt::format("`{}`", forms.buffer), fmt::format("{}[]", forms.java)}) {
        argument.forms.push_back({.type = std::move(java), .word = whole.word, .usesScratch = true});
      }
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const api::Record* record = containerBehind(type, context);
    if (record == nullptr || use.isUpcall) return std::nullopt;
    std::optional<Result> result = objectFamily().result(type, use, context);
    if (!result) return std::nullopt;
    const auto slotOf = [&](const char* expression) {
      const std::string body =
          binding::fill(fmt::format("return sunda::from({});", expression), "sunda::ref<" + record->type.cpp + ">(a0)");
      return binding::indexOf(context.slot({context.thunk(context.classOf(*record).path(), 1, {body}, {})}));
    };
    const bool isVector = record->templateName == "std::vector";
    ResultForm& form = result->forms.front();
    form.type = pointerClassOf(record->templateArguments.front(), context);
    form.finish = fmt::format("`Spans`.over($0, {}, LIB$, {}, {})", blank(form.type),
                              slotOf(isVector ? "$0.data()" : "$0.operator->()"),
                              slotOf(isVector ? "$0.size()" : "$0.has_value()"));
    result->isObjectView = false;
    return result;
  }
};

}  // namespace

const Family& elementsFamily() {
  static const ElementsFamily family;
  return family;
}

}  // namespace sunda::types

#include <fmt/format.h>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/object.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

bool leadsToPointers(const api::Type& type) {
  if (!type.isIndirect()) return false;
  const api::Type* target = &type.target();
  while (target->is(Kind::Array)) target = &target->target();
  return target->is(Kind::Pointer);
}

/// `T**` and `T*&`: a PointerPointer, or one of T's own forms, which the call then points somewhere else.
class PointerPointerFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    if (!leadsToPointers(type)) return std::nullopt;
    const api::Type& inner = type.target();
    if (type.isReference() && inner.is(Kind::Pointer) && isPassedAsValue(type)) {
      Argument argument = argumentFor(inner, use, context);
      argument.carrier.clear();
      return argument;
    }
    Argument argument = addressArgument(type);
    const ArgumentForm table = pointerForm("`PointerPointer`", type, type.length);
    if (inner.is(Kind::Pointer) && type.length < 2) addOutForms(argument, inner, use, context);
    if (argument.forms.empty()) {
      argument.forms = {table};
    } else if (type.is(Kind::Pointer)) {
      argument.leadingForm = table;
    }
    return argument;
  }

  static void addOutForms(Argument& argument, const api::Type& inner, const Use& use, Context& context) {
    if (inner.target().is(Kind::Function)) return;
    std::vector<ArgumentForm> forms;
    try {
      forms = argumentFor(inner, {.name = use.name}, context).forms;
    } catch (const Unsupported&) {
      return;
    }
    const api::Record* record = recordBehind(inner);
    argument.givesObject = use.returns == config::Returns::Owned && record != nullptr && record->isComplete;
    // Text is read back as bytes: a String could not change.
    if (inner.target().is(api::Primitive::Char)) {
      api::Type bytes = inner;
      bytes.parts[0].primitive = api::Primitive::Int8;
      forms = argumentFor(bytes, {}, context).forms;
    }
    for (ArgumentForm& form : forms) {
      if (argument.givesObject) {
        form.word = fmt::format("scratch$.owning($0, LIB$, {}, $name)", binding::indexOf(ownership(*record, context)));
      } else if (form.isObject) {
        form.word = fmt::format("scratch$.pointing($0, {})", form.word);
      } else {
        form.word = fmt::format("$0 == null ? 0 : scratch$.words({})", form.word);
      }
      form.usesScratch = true;
      form.inPlace.clear();
    }
    argument.forms = std::move(forms);
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    if (!leadsToPointers(type)) return std::nullopt;
    if (type.isReference() && type.target().is(Kind::Pointer) && (!use.isUpcall || isPassedAsValue(type))) {
      Result result = resultFor(type.target(), use, context);
      result.carrier.clear();
      return result;
    }
    Result result = viewResult("`PointerPointer`<`Pointer`>", type, use);
    // Raw, as in JavaCPP, so that callers may assign it to any PointerPointer.
    result.forms[0].type = "`PointerPointer`";
    return result;
  }
};

}  // namespace

const Family& pointerPointerFamily() {
  static const PointerPointerFamily family;
  return family;
}

}  // namespace sunda::types

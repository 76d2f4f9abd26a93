#include "types/memory.hpp"

#include <fmt/format.h>

#include "types/families.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using Kind = api::Type::Kind;

/// The primitives that a pointer or reference leads to, and how many there must be.
struct Elements {
  const api::Type* type = nullptr;
  std::uint64_t count = 0;
  bool isConst = false;
  bool isEnum = false;
};

std::optional<Elements> elementsOf(const api::Type& type) {
  if (!type.isIndirect()) return std::nullopt;
  Elements elements{.type = &type.target(), .count = type.isReference() ? 1 : type.length};
  for (; elements.type->is(Kind::Array); elements.type = &elements.type->target()) {
    elements.isConst |= elements.type->isConst;
    elements.count *= elements.type->length;
  }
  elements.isConst |= elements.type->isConst;
  elements.isEnum = elements.type->is(Kind::Enum);
  if (elements.isEnum) elements.type = &elements.type->enumeration->underlying;
  if (!elements.type->is(Kind::Primitive)) return std::nullopt;
  return elements;
}

std::string marker(std::string_view name) { return fmt::format("`{}`", name); }

/// Pointers and references to primitives and enums: a typed pointer, a buffer or an array.
class MemoryFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use, Context&) const override {
    const auto elements = elementsOf(type);
    if (!elements) return std::nullopt;
    const PrimitiveForms& forms = formsOf(elements->type->primitive);
    Argument argument = addressArgument(type);
    argument.lends = Argument::Lends::Memory;
    argument.forms = {pointerForm(marker(forms.pointer), type, elements->count)};
    if (use.isTaken) {
      argument.forms[0].commit = "`Ownership`.give($0, $name);";
      return argument;
    }
    const std::string value = type.isReference() ? "`Args`.present($0, $name)" : "$0";
    const std::string word =
        fmt::format("scratch$.{}({}, {}, $name)", elements->isConst ? "in" : "inOut", value, elements->count);
    const auto addCopied = [&](std::string java) {
      argument.forms.push_back({.type = std::move(java), .word = word, .usesScratch = true, .isCopied = true});
    };
    if (!forms.buffer.empty()) addCopied(marker(forms.buffer));
    if (forms.hasArray) addCopied(fmt::format("{}[]", forms.java));
    // Text needs the zero that follows its copy, and no segment can cover booleans.
    if (forms.hasArray && !elements->type->is(api::Primitive::Char) && !elements->type->is(api::Primitive::Bool))
      argument.forms.back().inPlace = fmt::format("`InPlace`.array({}, {}, $name)", value, elements->count);
    for (ArgumentForm& form : argument.forms) form.isAlternative = elements->isEnum;
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context&) const override {
    const auto elements = elementsOf(type);
    if (!elements) return std::nullopt;
    const PrimitiveForms& forms = formsOf(elements->type->primitive);
    // Text in an array ends at its zero, which a limit would hide.
    const bool isText = elements->type->is(api::Primitive::Char) && elements->count > 1;
    Result result = viewResult(marker(forms.pointer), type, use, isText ? 0 : elements->count);
    const std::string value = result.forms[0].value;
    if (!forms.buffer.empty()) {
      result.forms.push_back({.type = marker(forms.buffer), .value = value, .finish = "`Results`.buffer($0)"});
    }
    if (forms.hasArray) {
      result.forms.push_back(
          {.type = fmt::format("{}[]", forms.java), .value = value, .finish = "`Results`.array($0)", .isCopy = true});
    }
    return result;
  }
};

}  // namespace

const Family& memoryFamily() {
  static const MemoryFamily family;
  return family;
}

Argument addressArgument(const api::Type& type) {
  if (type.is(Kind::Pointer)) {
    return {.cpp = "sunda::to<" + type.cpp + ">($0)", .annotations = castAnnotation(type), .carrier = "Long"};
  }
  return {.cpp = fmt::format("sunda::{}<{}>($0)", type.is(Kind::Reference) ? "ref" : "moved", spelling(type.target())),
          .annotations = "@`ByRef` "};
}

Result addressResult(const api::Type& type) {
  if (type.is(Kind::Pointer)) {
    return {.cpp = "sunda::from<" + type.cpp + ">($0)", .annotations = castAnnotation(type), .carrier = "Long"};
  }
  return {.cpp = "sunda::addressOf($0)", .annotations = "@`ByRef` "};
}

ArgumentForm pointerForm(const std::string& java, const api::Type& type, std::uint64_t count) {
  const char* method = type.isReference() ? "address" : "addressOrNull";
  const std::string value =
      count > 1 || (count == 1 && java != "`Pointer`") ? fmt::format("`Args`.atLeast($0, {}, $name)", count) : "$0";
  return {.type = java, .word = fmt::format("`Args`.{}({}, $name)", method, value), .isObject = true};
}

std::string blank(const std::string& java) { return "new " + java + "((`Pointer`) null)"; }

binding::Class& makePointerClass(const std::string& key, const std::string& name, const std::string& base,
                                 Context& context) {
  binding::Class& made = context.makeFor(key, name);
  made.runtimeBase = base;
  made.methods.push_back({.kind = binding::Method::Kind::Constructor,
                          .parameters = {{.type = "`Pointer`", .name = "p"}},
                          .body = {"super(p);"},
                          .rank = binding::Rank::Fixed,
                          .doc = {.note = "Pointer cast constructor."}});
  return made;
}

binding::ThunkId destroyThunk(const binding::Class& owner, const std::string& cpp,
                              const std::vector<api::Snippet>& snippets, Context& context) {
  return context.thunk(owner.path(), 1, {"return sunda::destroy<" + cpp + ">(a0);"}, snippets);
}

Result viewResult(const std::string& java, const api::Type& type, const Use& use, std::uint64_t count) {
  Result result = addressResult(type);
  if (use.returns == config::Returns::Owned && type.is(Kind::Pointer)) {
    result.forms = {{.type = java, .value = "LIB$.ownMalloced(" + blank(java) + ", $0)"}};
    return result;
  }
  const bool isIndependent = use.returns == config::Returns::Independent;
  result.link = isIndependent ? Result::Link::None : Result::Link::View;
  result.forms = {
      {.type = java,
       .value = fmt::format("`Results`.view({}, $0, {}, {})", blank(java), count, isIndependent ? "null" : "$source")}};
  return result;
}

}  // namespace sunda::types

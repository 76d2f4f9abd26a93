#include <fmt/format.h>

#include <ranges>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/primitive.hpp"

namespace sunda::types {
namespace {

using binding::Class;
using Kind = api::Type::Kind;

/// A member of the Java class, whose first parameter is the object to apply the pointer to.
Callable applying(const api::Type& pointer, const std::string& name, bool isConst) {
  const api::Type& object = pointer.record->type;
  return {.name = name,
          .parameters = {parameter("o", isConst ? constReferenceTo(object) : referenceTo(object))},
          .receiverCpp = "sunda::ref<" + pointer.cpp + ">($0)",
          .receiverWord = "`Args`.address(this, \"this\")"};
}

/// The result may point into the object, but never into the member pointer.
void bindApplying(Class& owner, Callable callable, Context& context) {
  callable.parameters.front().isProvenTransient = false;
  context.bind(owner, callable);
}

void addCall(const api::Type& pointer, Class& owner, Context& context) {
  const api::Type& signature = pointer.target();
  Callable call = applying(pointer, "call", signature.isConst);
  std::vector<std::string> arguments;
  for (const api::Type& type : signature.parts | std::views::drop(1)) {
    arguments.push_back(fmt::format("${}", call.parameters.size()));
    call.parameters.push_back({.name = fmt::format("arg{}", arguments.size() - 1), .type = type});
  }
  call.result = signature.target();
  call.expressions = {"($0.*$self)(" + binding::join(arguments) + ")"};
  bindApplying(owner, call, context);
}

void addAccessors(const api::Type& pointer, Class& owner, Context& context) {
  const api::Type& field = pointer.target();
  Callable get = applying(pointer, "get", false);
  get.result = field.is(Kind::Record) ? referenceTo(field) : field;
  if (field.is(Kind::Array)) get.result = pointerTo(field.target());
  get.expressions = {"($0.*$self)"};
  bindApplying(owner, get, context);
  if (field.isConst || field.is(Kind::Array)) return;

  Callable put = applying(pointer, "put", false);
  put.parameters.push_back(parameter("value", field));
  put.result = voidType();
  put.expressions = {"($0.*$self) = $1"};
  if (field.is(Kind::Pointer)) put.lifetimes.stored = {1};
  context.bind(owner, put);
}

Class& classFor(const api::Type& pointer, Context& context) {
  const std::string name = pointer.alias.empty() ? context.wordFor(pointer) : pointer.alias;
  const std::string key = name + " " + pointer.cpp;
  if (Class* made = context.madeFor(key)) return *made;
  Class& owner = makePointerClass(key, name, "`FunctionPointer`", context);
  owner.doc.cpp = pointer.written;
  if (pointer.target().is(Kind::Function)) {
    addCall(pointer, owner, context);
  } else {
    addAccessors(pointer, owner, context);
  }
  return owner;
}

/// Pointers to members. One can be wider than a word, so its Java object holds a copy, and `null` is the null one.
class MemberPointerFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use&, Context& context) const override {
    const api::Type& pointer = type.value();
    if (!pointer.is(Kind::MemberPointer)) return std::nullopt;
    const std::string java = classFor(pointer, context).marker();
    Argument argument = isPassedAsValue(type) ? Argument{.cpp = "sunda::memberAt<" + pointer.cpp + ">($0)",
                                                         .snippets = {include("member_pointer.hpp")}}
                                              : addressArgument(type);
    argument.forms = {pointerForm(java, isPassedAsValue(type) ? pointer : type)};
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use&, Context& context) const override {
    const api::Type& pointer = type.value();
    if (!pointer.is(Kind::MemberPointer)) return std::nullopt;
    const Class& owner = classFor(pointer, context);
    const auto destroy = destroyThunk(owner, pointer.cpp, {}, context);
    const auto ownership = context.slot({destroy, static_cast<std::int64_t>(pointer.size), std::int64_t{0}});
    return Result{
        .cpp = "sunda::copyMember<" + pointer.cpp + ">($0)",
        .forms = {{.type = owner.marker(),
                   .value = fmt::format("LIB$.own({}, $0, {})", blank(owner.marker()), binding::indexOf(ownership))}},
        .snippets = {include("member_pointer.hpp")}};
  }
};

}  // namespace

const Family& memberPointerFamily() {
  static const MemberPointerFamily family;
  return family;
}

}  // namespace sunda::types

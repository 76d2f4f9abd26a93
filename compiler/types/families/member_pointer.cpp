#include <fmt/format.h>

#include <ranges>

#include "binding/java/steps.hpp"
#include "types/class_builder.hpp"
#include "types/common/memory.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using Kind = api::Type::Kind;

/// A member of the Java class, whose first parameter is the object to apply the pointer to.
Callable applying(const api::Type& pointer, const std::string& name, bool isConst) {
  const api::Type& object = pointer.record->type;
  return {.name = name,
          .parameters = {parameter("o", isConst ? constReferenceTo(object) : referenceTo(object))},
          .receiverCpp = cpp::ref(pointer.cpp, cpp::kValue),
          .receiverWord = java::step::address(java::kValue, java::kName).on("this")};
}

cpp::Code member() { return code("({}.*{})", cpp::argument(0), cpp::kSelf); }

void addWithResultInObject(Callable callable, ClassBuilder& builder) {
  callable.parameters.front().isProvenTransient = false;
  builder.add(callable);
}

void addCall(const api::Type& pointer, ClassBuilder& builder) {
  const api::Type& signature = pointer.target();
  Callable call = applying(pointer, "call", signature.isConst);
  std::vector<cpp::Code> arguments;
  for (const api::Type& type : signature.parts | std::views::drop(1)) {
    call.parameters.push_back({.name = fmt::format("arg{}", arguments.size()), .type = type});
    arguments.emplace_back(cpp::argument(call.parameters.size() - 1));
  }
  call.result = signature.target();
  call.expressions = {cpp::call(member(), arguments)};
  addWithResultInObject(call, builder);
}

void addAccessors(const api::Type& pointer, ClassBuilder& builder) {
  const api::Type& field = pointer.target();
  Callable get = applying(pointer, "get", false);
  get.result = field.is(Kind::Record) ? referenceTo(field) : field;
  if (field.is(Kind::Array)) get.result = pointerTo(field.target());
  get.expressions = {member()};
  addWithResultInObject(get, builder);
  if (field.isConst || field.is(Kind::Array)) return;

  Callable put = applying(pointer, "put", false);
  put.parameters.push_back(parameter("value", field));
  put.expressions = {code("{} = {}", member(), cpp::argument(1))};
  if (field.is(Kind::Pointer)) put.contract.stored = {1};
  builder.add(put);
}

java::Type classFor(const api::Type& pointer, const Context& context) {
  const std::string name = pointer.alias.empty() ? context.namePart(pointer) : pointer.alias;
  return java::Type(
      java::ClassRequest{.name = {name}, .key = pointer.cpp + " " + name, .cpp = pointer});
}

/// Pointers to members. One can be wider than a word, so its Java object holds a copy, and `null`
/// is the null one.
class MemberPointerFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use&,
                                   const Context& context) const override {
    const api::Type& pointer = type.value();
    if (!pointer.is(Kind::MemberPointer)) return std::nullopt;
    Argument argument{.cpp = code("sunda::memberAt<{}>({})", pointer.cpp, cpp::kValue),
                      .headers = {"member_pointer.hpp"}};
    if (!isPassedAsValue(type)) argument = addressArgument(type);
    argument.mappings = {
        pointerMapping(classFor(pointer, context), isPassedAsValue(type) ? pointer : type)};
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use&,
                               const Context& context) const override {
    const api::Type& pointer = type.value();
    if (!pointer.is(Kind::MemberPointer)) return std::nullopt;
    const java::Type mapped = classFor(pointer, context);
    return Result{.cpp = code("sunda::copyMember<{}>({})", pointer.cpp, cpp::kValue),
                  .mappings = {owningMapping(
                      mapped, ownershipSlot(destroyThunk(mapped, pointer.cpp), pointer.size))},
                  .headers = {"member_pointer.hpp"}};
  }

  bool fulfil(const java::ClassRequest& request, ClassBuilder& builder) const override {
    const api::Type& pointer = request.cpp;
    if (!pointer.is(Kind::MemberPointer)) return false;
    builder.owner.runtimeBase = java::kFunctionPointer;
    builder.owner.doc.cpp = pointer.written;
    builder.addJava(binding::castConstructor());
    if (pointer.target().is(Kind::Function)) {
      addCall(pointer, builder);
    } else {
      addAccessors(pointer, builder);
    }
    return true;
  }
};

const Registration<MemberPointerFamily> registration("member_pointer");

}  // namespace
}  // namespace sunda::types

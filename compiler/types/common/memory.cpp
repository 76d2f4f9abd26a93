#include "types/common/memory.hpp"

#include "binding/java/steps.hpp"
#include "types/calls/callable.hpp"
#include "types/common/primitive.hpp"

namespace sunda::types {

namespace step = java::step;
using cpp::code;
using Kind = api::Type::Kind;

Argument addressArgument(const api::Type& type) {
  if (type.is(Kind::Pointer)) {
    return {.cpp = code("sunda::to<{}>({})", type.cpp, cpp::kValue),
            .annotations = {castAnnotation(type)},
            .scalar = java::Primitive::Long};
  }
  const char* function = type.is(Kind::Reference) ? "ref" : "moved";
  return {.cpp = code("sunda::{}<{}>({})", function, cpp::spelling(type.target()), cpp::kValue),
          .annotations = {kByRef}};
}

Result addressResult(const api::Type& type) {
  if (type.is(Kind::Pointer)) {
    return {.cpp = code("sunda::from<{}>({})", type.cpp, cpp::kValue),
            .annotations = {castAnnotation(type)},
            .scalar = java::Primitive::Long};
  }
  return {.cpp = cpp::call("sunda::addressOf", {cpp::kValue}), .annotations = {kByRef}};
}

cpp::Code passedByValue(const api::Type& type) {
  return code("sunda::passed<{}>({})", type.cpp, cpp::kValue);
}

ArgumentMapping pointerMapping(const java::Type& wrapper, const api::Type& type,
                               std::uint64_t count) {
  java::Expr value = java::kValue;
  if (count > 1 || (count == 1 && wrapper != java::kPointer)) {
    value = step::atLeast(value, java::number(static_cast<std::int64_t>(count)), java::kName);
  }
  const java::Step& address = type.isReference() ? step::address : step::addressOrNull;
  return {.type = wrapper, .word = address(value, java::kName), .isObject = true};
}

java::Expr presentValue() { return step::present(java::kValue, java::kName); }

Result viewResult(const java::Type& mapped, const java::Expr& wrapper, const api::Type& type,
                  const Use& use, std::uint64_t count) {
  const bool isIndependent = use.returns == config::Returns::Independent;
  const java::Expr source = isIndependent ? java::Expr(java::kNull) : java::kSource;
  Result result = addressResult(type);
  result.dependence = isIndependent ? Dependence::None : Dependence::View;
  result.mappings = {{.type = mapped,
                      .value = step::view(wrapper, java::kValue,
                                          java::number(static_cast<std::int64_t>(count)), source)}};
  return result;
}

Result memoryResult(const java::Type& mapped, const api::Type& type, const Use& use,
                    std::uint64_t count) {
  if (use.returns != config::Returns::Owned || !type.is(Kind::Pointer)) {
    return viewResult(mapped, java::blank(mapped), type, use, count);
  }
  Result result = addressResult(type);
  result.mappings = {
      {.type = mapped, .value = step::ownMalloced(java::blank(mapped), java::kValue)}};
  return result;
}

binding::Slot ownershipSlot(const cpp::Thunk& destroy, std::uint64_t size,
                            protocol::Nature nature) {
  return {"ownership", binding::cellsOf(protocol::OwnedType<binding::Cell>{
                           .deleter = destroy,
                           .size = static_cast<std::int64_t>(size),
                           .nature = static_cast<std::int64_t>(nature)})};
}

cpp::Thunk destroyThunk(const java::Type& owner, const std::string& type, cpp::Headers headers) {
  return {groupOf(owner), 1, code("sunda::destroy<{}>({})", type, cpp::word(0)),
          std::move(headers)};
}

ResultMapping owningMapping(const java::Type& mapped, const binding::Slot& ownership) {
  return {.type = mapped, .value = step::own(java::blank(mapped), java::kValue, ownership)};
}

}  // namespace sunda::types

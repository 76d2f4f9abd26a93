#include "binding/java/steps.hpp"
#include "types/calls/callable.hpp"
#include "types/common/object.hpp"
#include "types/common/smart_pointer.hpp"

namespace sunda::types {
namespace {

using config::Returns;
using cpp::code;
using java::Step;
using Kind = api::Type::Kind;

constexpr java::RuntimeClass kUnique{"Unique"};
constexpr Step kLend{kUnique, "lend"};
constexpr Step kBoxedAddress{kUnique, "address"};
constexpr Step kOwnBoxed{kUnique, "own"};
/// Marks a view whose object a unique pointer holds, so that Java cannot give it away.
constexpr Step kHeld{java::step::kOwnership, "held"};

/// What a pointer holds: the step that passes it, and its `sunda::Content`.
struct Content {
  Step pass;
  std::string_view cpp;
};
constexpr Content kValues{{kUnique, "values"}, "Values"};
constexpr Content kObjects{{kUnique, "objects"}, "Objects"};
constexpr Content kObject{{kUnique, "object"}, "Object"};

const Content& contentOf(const Pointee& pointee) {
  if (pointee.record == nullptr) return kValues;
  return pointee.isArray ? kObjects : kObject;
}

/// Whether it is no more than the address of one object from `new`.
bool isPlain(const api::Record& pointer, const Pointee& pointee) {
  if (!pointer.isStandard || pointee.count() != 1) return false;
  const api::Type& deleter = pointer.templateArguments[1];
  return deleter.is(Kind::Record) && deleter.record->templateName == "std::default_delete";
}

Argument moved(const api::Record& pointer, const Pointee& pointee, const Context& context) {
  Argument argument = argumentFor(pointerTo(pointee.type), {.isTaken = true}, context).orThrow();
  argument.cpp = cpp::call(pointer.type.cpp, {argument.cpp});
  argument.lends = Argument::Lends::Nothing;
  argument.scalar.reset();
  return argument;
}

/// For when only the end of the call shows whether C++ took the object, or left another.
Argument checkedAfterwards(const api::Type& type, const api::Record& pointer,
                           const Pointee& pointee) {
  const bool isLoan = type.isIndirect() && type.target().isConst;
  const Content& content = contentOf(pointee);
  const java::Expr word = isLoan ? kLend(java::kScratch, java::kValue, pointee.address)
                                 : content.pass(java::kScratch, java::kValue, pointee.address,
                                                java::classLiteral(pointee.mapped), java::kName);
  const cpp::Code held =
      code("sunda::UniqueSlot<{}, sunda::Content::{}>({}).{}()", pointer.type.cpp,
           isLoan ? "Loan" : content.cpp, cpp::kValue, type.is(Kind::Pointer) ? "orNull" : "get");
  const bool isInPlace = type.is(Kind::Pointer) || type.is(Kind::Reference);
  return {.cpp = isInPlace ? code("static_cast<{}>({})", type.cpp, held)
                           : cpp::call("std::move", {held}),
          .mappings = {{.type = pointee.mapped, .word = word, .isObject = true}},
          .lends = isLoan ? Argument::Lends::Memory : Argument::Lends::Nothing,
          .givesObject = isOutParameter(type),
          .takesObject = !isLoan && !isOutParameter(type),
          .headers = {"unique.hpp"}};
}

Result owned(const api::Record& pointer, const Pointee& pointee, const Context& context) {
  if (isPlain(pointer, pointee)) {
    Result result =
        resultFor(pointerTo(pointee.type), {.returns = Returns::Owned}, context).orThrow();
    result.cpp = result.cpp.with(cpp::kValue, code("({}).release()", cpp::kValue));
    return result;
  }
  // Only the pointer knows how to free its object, so Java owns the pointer itself.
  const java::Expr wrapper = pointee.wrapper.with(java::kValue, kBoxedAddress(java::kValue));
  return {.cpp = cpp::call("sunda::box", {cpp::kValue}),
          .mappings = {{.type = pointee.mapped,
                        .value = kOwnBoxed(wrapper, java::kValue, java::number(pointee.count()))}},
          .headers = {"unique.hpp"}};
}

Result viewed(const api::Type& type, const Pointee& pointee, const Use& use,
              const Context& context) {
  const Use inner{.returns = use.returns == Returns::Independent ? use.returns : std::nullopt};
  Result result = resultFor(pointerTo(pointee.type), inner, context).orThrow();
  result.cpp = result.cpp.with(cpp::kValue, rawPointerOf(type));
  for (ResultMapping& mapping : result.mappings) mapping.value = kHeld(mapping.value);
  result.headers.emplace_back("smart.hpp");
  return result;
}

/// `std::unique_ptr`, and a library's own.
class UniquePointerFamily final : public SmartPointerFamily {
  bool claims(const api::Record& record, const Declarations& declarations) const override {
    return isUniquePointer(record, declarations);
  }

  Argument argumentOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee,
                      const Context& context) const override {
    Argument argument = type.is(Kind::Record) && isPlain(pointer, pointee)
                            ? moved(pointer, pointee, context)
                            : checkedAfterwards(type, pointer, pointee);
    argument.annotations = {{"UniquePtr"}};
    if (!type.is(Kind::Pointer)) argument.nullableWord = argument.mappings.front().word;
    return argument;
  }

  Result resultOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee,
                  const Use& use, const Context& context) const override {
    Result result;
    if (type.is(Kind::Pointer) || type.is(Kind::Reference)) {
      result = viewed(type, pointee, use, context);
    } else {
      result = owned(pointer, pointee, context);
      result.dependence =
          pointee.record != nullptr ? dependenceOf(*pointee.record, context) : Dependence::None;
    }
    result.scalar.reset();
    result.annotations = {{"UniquePtr"}};
    return result;
  }
};

const Registration<UniquePointerFamily> registration("unique_pointer");

}  // namespace
}  // namespace sunda::types

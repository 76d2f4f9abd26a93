#include "types/common/smart_pointer.hpp"

#include <fmt/format.h>

#include "binding/java/steps.hpp"
#include "types/calls/callable.hpp"
#include "types/common/object.hpp"

namespace sunda::types {
namespace {

using cpp::code;
using Kind = api::Type::Kind;

constexpr java::Step kSharedAddress{java::RuntimeClass{"Shared"}, "address"};
constexpr java::Step kOwnShare{java::RuntimeClass{"Shared"}, "own"};

api::Type constPointerTo(api::Type target) {
  target.isConst = true;
  return pointerTo(std::move(target));
}

/// Nothing for what Java only has copies of, such as a string.
std::optional<Pointee> pointeeOf(const api::Record& pointer, const Context& context) {
  Pointee pointee{.type = pointer.templateArguments.front()};
  pointee.isArray = pointee.type.is(Kind::Array);
  if (pointee.isArray) pointee.type = api::Type(pointee.type.target());
  if (pointee.type.is(Kind::Record) && hasJavaClass(*pointee.type.record, context)) {
    pointee.record = pointee.type.record;
    pointee.mapped = context.classOf(*pointee.record);
    pointee.address = objectWord(*pointee.record, /*mayBeNull=*/true, context);
    pointee.wrapper = wrapperFor(*pointee.record, java::kValue, pointee.isArray, context);
    return pointee;
  }
  const Result view = resultFor(pointerTo(pointee.type), {}, context).orThrow();
  if (view.dependence != Dependence::View) return std::nullopt;
  pointee.mapped = view.mappings.front().type;
  pointee.address = java::step::addressOrNull(java::kValue, java::kName);
  pointee.wrapper = view.mappings.front().value.with(java::kSource, java::kNull);
  return pointee;
}

}  // namespace

std::vector<api::Type> SmartPointerFamily::elements(const api::Record& record,
                                                    const Declarations&) const {
  return {record.templateArguments.front()};
}

std::string SmartPointerFamily::name(const api::Record& record,
                                     const Declarations& declarations) const {
  return declarations.namePart(pointerTo(record.templateArguments.front()));
}

std::optional<Argument> SmartPointerFamily::argument(const api::Type& type, const Use& use,
                                                     const Context& context) const {
  const api::Record* pointer = claimedBehind(type, context);
  if (pointer == nullptr) return std::nullopt;
  if (const auto pointee = pointeeOf(*pointer, context))
    return argumentOf(type, *pointer, *pointee, context);
  if (type.is(Kind::Pointer) || isOutParameter(type) || pointer->templateName == "std::weak_ptr") {
    throw Unsupported("'" + type.written +
                      "', where Java could only pass a copy. Wrap it in a function that takes or "
                      "returns the value, in a header of your own.");
  }
  Argument copy =
      argumentFor(constPointerTo(pointer->templateArguments.front()), use, context).orThrow();
  copy.cpp = code("sunda::pointerToCopy<{}>({})", pointer->type.cpp, copy.cpp);
  copy.nullableWord = copy.mappings.front().word;
  copy.headers.emplace_back("smart.hpp");
  return copy;
}

std::optional<Result> SmartPointerFamily::result(const api::Type& type, const Use& use,
                                                 const Context& context) const {
  const api::Record* pointer = claimedBehind(type, context);
  if (pointer == nullptr) return std::nullopt;
  if (const auto pointee = pointeeOf(*pointer, context))
    return resultOf(type, *pointer, *pointee, use, context);
  Result copy =
      resultFor(constPointerTo(pointer->templateArguments.front()), {}, context).orThrow();
  copy.cpp = copy.cpp.with(cpp::kValue, rawPointerOf(type));
  if (pointer->templateName == "std::weak_ptr" && !type.is(Kind::Pointer)) {
    copy.cpp = copy.cpp.with(cpp::kValue, code("({}).lock()", cpp::kValue));
  }
  copy.headers.emplace_back("smart.hpp");
  return copy;
}

bool isDeclared(const api::Record& record, config::Family family,
                const Declarations& declarations) {
  return !record.templateArguments.empty() && declarations.traits(record).family == family;
}

bool isOutParameter(const api::Type& type) {
  return (type.is(Kind::Pointer) || type.is(Kind::Reference)) && !type.target().isConst;
}

bool isUniquePointer(const api::Record& record, const Declarations& declarations) {
  return record.templateName == "std::unique_ptr" ||
         isDeclared(record, config::Family::UniquePointer, declarations);
}

cpp::Code rawPointerOf(const api::Type& type) {
  return cpp::call(type.is(Kind::Pointer) ? "sunda::pointeeAt" : "sunda::pointeeOf", {cpp::kValue});
}

Sharing sharingOf(const api::Record& pointer, const Declarations& declarations) {
  if (pointer.isStandard) return {"sunda::Sharing<" + pointer.type.cpp + ">", "shared.hpp"};
  const bool isIntrusive = isDeclared(pointer, config::Family::IntrusivePointer, declarations);
  return {fmt::format("sunda::Counting<{}, {}>", pointer.type.cpp, isIntrusive), "counted.hpp"};
}

java::Expr sharedAddress() { return kSharedAddress(java::kValue); }

Result sharedResult(cpp::Code word, const java::Type& mapped, const java::Expr& wrapper, int count,
                    std::string_view header) {
  return {.cpp = std::move(word),
          .mappings = {{.type = mapped,
                        .value = kOwnShare(wrapper, java::kValue, java::number(count))}},
          .annotations = {{"SharedPtr"}},
          .headers = {header}};
}

bool isBornShared(const api::Record& record, const Declarations& declarations) {
  return record.sharesFromThis || declarations.traits(record).intrusivePointer != nullptr;
}

Result bornSharedResult(const api::Record& record, const java::Expr& wrapper,
                        const Context& context) {
  const api::Record* pointer = context.traits(record).intrusivePointer;
  const Sharing sharing =
      pointer != nullptr ? sharingOf(*pointer, context) : Sharing{"sunda", "shared.hpp"};
  return sharedResult(code("{}::holdNew({})", sharing.cpp, cpp::kValue), context.classOf(record),
                      wrapper, 1, sharing.header);
}

}  // namespace sunda::types

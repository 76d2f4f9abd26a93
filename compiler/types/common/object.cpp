#include "types/common/object.hpp"

#include "binding/java/steps.hpp"
#include "types/common/memory.hpp"
#include "types/common/smart_pointer.hpp"

namespace sunda::types {
namespace {

namespace step = java::step;
using config::Returns;
using cpp::code;
using java::Expr;
using protocol::Nature;
using Kind = api::Type::Kind;

constexpr java::Step kMostDerived{java::RuntimeClass{"Downcasts"}, "mostDerived"};
/// The wrapper, if Java owns its object and so can give it away.
constexpr java::Step kGivable{step::kOwnership, "givable"};

/// The record of `T`, `T*`, `T&`, or of a pointer or reference to an array of T.
const api::Record* recordIn(const api::Type& type) {
  const api::Type* target = type.isIndirect() ? &type.target() : &type;
  while (type.isIndirect() && target->is(Kind::Array)) target = &target->target();
  return target->is(Kind::Record) ? target->record : nullptr;
}

std::uint64_t countIn(const api::Type& type) {
  if (!type.isIndirect()) return 1;
  if (type.target().is(Kind::Array)) return type.isReference() ? type.target().length : 0;
  return type.isReference() ? 1 : type.length;
}

java::Annotations annotationsOf(const api::Type& type) {
  java::Annotations annotations;
  if ((type.isIndirect() ? type.target() : type).isConst) annotations.push_back({"Const"});
  if (type.is(Kind::RvalueReference)) {
    annotations.push_back({"ByRef", {{"", java::boolean(true)}}});
  } else if (!type.is(Kind::Pointer)) {
    annotations.push_back(type.isReference() ? kByRef : kByVal);
  }
  return annotations;
}

void requireComplete(const api::Record& record) {
  if (record.isComplete) return;
  throw Unsupported("'" + record.qualifiedName +
                    "' by value, which the headers declare but do not define. Add the header that "
                    "defines it.");
}

Nature natureOf(const api::Record& record, const Context& context) {
  if (context.traits(record).isThreadBound) return Nature::ThreadBound;
  // One with virtual methods may be a Java subclass's.
  const bool isInert = record.hasTrivialDestructor && !record.hasOwnDelete && !record.isPolymorphic;
  if (isInert) return Nature::Inert;
  const bool isQuiet = record.destruction.isQuiet && !record.hasOwnDelete && !record.isPolymorphic;
  return isQuiet ? Nature::Quiet : Nature::Ordinary;
}

/// `pointer` gives the object that Java is to own, from the C++ result kValue.
Result owned(const api::Record& record, const cpp::Code& pointer, bool isExact,
             const Context& context) {
  const Expr address = isBornShared(record, context) ? sharedAddress() : java::kValue;
  const Expr wrapper = wrapperFor(record, address, isExact, context);
  requireComplete(record);
  Result result = newObjectResult(record, wrapper, ownership(record, context), context);
  result.cpp = result.cpp.with(cpp::kValue, pointer);
  return result;
}

Result view(const api::Record& record, const api::Type& type, const Use& use,
            const Context& context) {
  // A reference may be to the first of many, so it has no limit.
  const std::uint64_t count = countIn(type) > 1 ? countIn(type) : 0;
  Result result =
      viewResult(context.classOf(record), wrapperFor(record, java::kValue, use.isExact, context),
                 type, use, count);
  result.isObjectView = true;
  return result;
}

}  // namespace

Expr objectWord(const api::Record& record, bool mayBeNull, const Context& context) {
  const java::Step& address = mayBeNull ? step::addressOrNull : step::address;
  if (!context.hierarchy.shifted.contains(&record)) return address(java::kValue, java::kName);
  return address(java::kValue, java::classLiteral(context.classOf(record)), java::kName);
}

Expr addressOfThis(const api::Record& record, const Context& context) {
  return objectWord(record, /*mayBeNull=*/false, context).on("this");
}

Expr wrapperFor(const api::Record& record, const Expr& address, bool isExact,
                const Context& context) {
  const java::Type& type = context.classOf(record);
  const bool mayBeDerived = !isExact && record.isPolymorphic && !record.isFinal;
  return mayBeDerived ? kMostDerived(java::classLiteral(type), address) : java::blank(type);
}

binding::Slot ownership(const api::Record& record, const Context& context) {
  return ownership(record, destroyThunk(context.classOf(record), record.type.cpp), context);
}

binding::Slot ownership(const api::Record& record, const cpp::Thunk& destroy,
                        const Context& context) {
  return ownershipSlot(destroy, record.type.size, natureOf(record, context));
}

Result newObjectResult(const api::Record& record, const Expr& wrapper,
                       const binding::Slot& ownership, const Context& context) {
  Result result{.cpp = cpp::toWord(cpp::kValue),
                .mappings = {{.type = context.classOf(record),
                              .value = step::own(wrapper, java::kValue, ownership)}}};
  if (isBornShared(record, context)) result = bornSharedResult(record, wrapper, context);
  result.dependence = dependenceOf(record, context);
  return result;
}

Result constructorResult(const api::Record& record, const Context& context) {
  return newObjectResult(record, java::kThis, ownership(record, context), context);
}

Dependence dependenceOf(const api::Record& record, const Declarations& declarations) {
  if (const auto borrows = declarations.traits(record).borrows) {
    return *borrows ? Dependence::Borrower : Dependence::None;
  }
  if (record.isView || record.hasReferenceMember || record.hasCoroutine)
    return Dependence::Borrower;
  // With no destructor to run, it cannot own what it points at.
  return record.hasPointerMember && record.hasTrivialDestructor ? Dependence::Keeper
                                                                : Dependence::None;
}

std::optional<Argument> objectArgument(const api::Type& type, const Use& use,
                                       const Context& context) {
  const api::Record* record = recordIn(type);
  if (record == nullptr) return std::nullopt;
  Argument argument;
  if (type.isIndirect()) {
    argument = addressArgument(type);
    if (!type.is(Kind::RvalueReference)) argument.lends = Argument::Lends::Object;
  } else {
    requireComplete(*record);
    argument.cpp = passedByValue(type);
    if (!record->isTriviallyCopyable)
      argument.cppMoving = code("sunda::moved<{}>({})", type.cpp, cpp::kValue);
  }
  ArgumentMapping mapping{.type = context.classOf(*record),
                          .word = objectWord(*record, type.is(Kind::Pointer), context),
                          .isObject = true};
  if (const auto count = static_cast<std::int64_t>(countIn(type)); count > 1) {
    mapping.word = mapping.word.with(java::kValue,
                                     step::atLeast(java::kValue, java::number(count), java::kName));
  }
  if (use.isTaken && type.is(Kind::Pointer)) {
    mapping.word = mapping.word.with(java::kValue, kGivable(java::kValue, java::kName));
    mapping.commit = step::give(java::kValue, java::kName);
    argument.takesObject = true;
  }
  argument.mappings = {mapping};
  argument.annotations = annotationsOf(type);
  if (!type.is(Kind::Pointer))
    argument.nullableWord = objectWord(*record, /*mayBeNull=*/true, context);
  return argument;
}

std::optional<Result> objectResult(const api::Type& type, const Use& use, const Context& context) {
  const api::Record* record = recordIn(type);
  if (record == nullptr) return std::nullopt;
  const bool isMovedOut = type.is(Kind::RvalueReference) && !use.isUpcall;
  bool mayPointIntoArguments = use.returns == Returns::Keeping;
  Result result;
  if (!type.isIndirect() || isMovedOut || (type.isReference() && use.returns == Returns::Copy)) {
    result = owned(*record, code("new {}({})", record->type.cpp, cpp::kValue), /*isExact=*/true,
                   context);
  } else if (type.is(Kind::Pointer) && use.returns == Returns::Copy) {
    result = owned(*record, cpp::call("sunda::copyOf", {cpp::kValue}), /*isExact=*/true, context);
  } else if (type.is(Kind::Pointer) && use.returns == Returns::Owned) {
    result = owned(*record, cpp::kValue, /*isExact=*/false, context);
    mayPointIntoArguments = true;
  } else {
    result = view(*record, type, use, context);
  }
  if (mayPointIntoArguments && result.dependence == Dependence::None)
    result.dependence = Dependence::Keeper;
  result.annotations = annotationsOf(type);
  return result;
}

}  // namespace sunda::types

#include "types/object.hpp"

#include <fmt/format.h>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/smart_pointer.hpp"

namespace sunda::types {
namespace {

using config::Returns;
using Kind = api::Type::Kind;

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

std::string annotationsOf(const api::Type& type) {
  std::string constness = (type.isIndirect() ? type.target() : type).isConst ? "@`Const` " : "";
  if (type.is(Kind::Pointer)) return constness;
  if (type.is(Kind::RvalueReference)) return constness + "@`ByRef`(true) ";
  return constness + (type.isReference() ? "@`ByRef` " : "@`ByVal` ");
}

void requireComplete(const api::Record& record) {
  if (!record.isComplete) {
    throw Unsupported("'" + record.qualifiedName +
                      "' by value, which the headers declare but do not define. Add the header that defines it.");
  }
}

/// Objects of classes that have a Java class, by value, reference or pointer.
class ObjectFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use, Context& context) const override {
    const api::Record* record = recordIn(type);
    if (record == nullptr) return std::nullopt;
    Argument argument;
    if (type.isIndirect()) {
      argument = addressArgument(type);
      if (!type.is(Kind::RvalueReference)) argument.lends = Argument::Lends::Object;
    } else {
      requireComplete(*record);
      argument.cpp = "sunda::passed<" + type.cpp + ">($0)";
      if (!record->isTriviallyCopyable) argument.cppMoving = "sunda::moved<" + type.cpp + ">($0)";
    }
    ArgumentForm form{.type = context.classOf(*record).marker(),
                      .word = objectWord(*record, type.is(Kind::Pointer), context),
                      .isObject = true};
    if (const std::uint64_t count = countIn(type); count > 1) {
      form.word = binding::fill(form.word, fmt::format("`Args`.atLeast($0, {}, $name)", count));
    }
    if (use.isTaken && type.is(Kind::Pointer)) {
      form.word = binding::fill(form.word, "`Ownership`.givable($0, $name)");
      form.commit = "`Ownership`.give($0, $name);";
      argument.takesObject = true;
    }
    argument.forms = {form};
    argument.annotations = annotationsOf(type);
    if (!type.is(Kind::Pointer)) argument.nullableWord = objectWord(*record, true, context);
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const api::Record* record = recordIn(type);
    if (record == nullptr) return std::nullopt;
    const bool isMovedOut = type.is(Kind::RvalueReference) && !use.isUpcall;
    Result result;
    if (!type.isIndirect() || isMovedOut || (type.isReference() && use.returns == Returns::Copy)) {
      result = owned(*record, "new " + record->type.cpp + "($0)", true, context);
    } else if (type.is(Kind::Pointer) && use.returns == Returns::Copy) {
      result = owned(*record, "sunda::copyOf($0)", true, context);
    } else if (type.is(Kind::Pointer) && use.returns == Returns::Owned) {
      result = owned(*record, "$0", false, context);
      if (result.link == Result::Link::None) result.link = Result::Link::Keeper;
    } else {
      result = view(*record, type, use, context);
    }
    if (use.returns == Returns::Keeping && result.link == Result::Link::None) result.link = Result::Link::Keeper;
    result.annotations = annotationsOf(type);
    return result;
  }

  static Result owned(const api::Record& record, const std::string& pointer, bool isExact, Context& context) {
    const std::string address = isBornShared(record, context) ? "`Shared`.address($0)" : "$0";
    const std::string wrapper = wrapperFor(record, address, isExact, context);
    requireComplete(record);
    Result result = newObjectResult(record, wrapper, ownership(record, context), context);
    result.cpp = binding::fill(result.cpp, pointer);
    return result;
  }

  static Result view(const api::Record& record, const api::Type& type, const Use& use, Context& context) {
    Result result = addressResult(type);
    const bool isIndependent = use.returns == Returns::Independent;
    result.link = isIndependent ? Result::Link::None : Result::Link::View;
    result.isObjectView = true;
    // A reference may be to the first of many, so it has no limit.
    const std::uint64_t count = countIn(type) > 1 ? countIn(type) : 0;
    result.forms = {
        {.type = context.classOf(record).marker(),
         .value = fmt::format("`Results`.view({}, $0, {}, {})", wrapperFor(record, "$0", use.isExact, context), count,
                              isIndependent ? "null" : "$source")}};
    return result;
  }
};

/// The runtime's Library.java has the same numbers.
enum class Nature : std::uint8_t { Ordinary, ThreadBound, Inert };

/// Freeing an inert object runs none of the library's code, so the collector may put it off.
Nature natureOf(const api::Record& record, Context& context) {
  if (context.traits(record).isThreadBound) return Nature::ThreadBound;
  // One with virtual methods may be a Java subclass's.
  const bool isInert = record.hasTrivialDestructor && !record.hasOwnDelete && !record.isPolymorphic;
  return isInert ? Nature::Inert : Nature::Ordinary;
}

}  // namespace

const Family& objectFamily() {
  static const ObjectFamily family;
  return family;
}

std::string objectWord(const api::Record& record, bool mayBeNull, Context& context) {
  const std::string target = context.isShiftedInSubclass(record) ? context.classOf(record).marker() + ".class, " : "";
  return fmt::format("`Args`.{}($0, {}$name)", mayBeNull ? "addressOrNull" : "address", target);
}

std::string wrapperFor(const api::Record& record, const std::string& address, bool isExact, Context& context) {
  const std::string java = context.classOf(record).marker();
  if (isExact || !context.mayBeDerived(record)) return blank(java);
  return fmt::format("`Downcasts`.mostDerived({}.class, {})", java, address);
}

binding::SlotId ownership(const api::Record& record, Context& context) {
  return ownership(record, record.type.cpp, {}, context);
}

binding::SlotId ownership(const api::Record& record, const std::string& cpp, const std::vector<api::Snippet>& snippets,
                          Context& context) {
  const auto destroy = destroyThunk(context.classOf(record), cpp, snippets, context);
  return context.slot(
      {destroy, static_cast<std::int64_t>(record.type.size), static_cast<std::int64_t>(natureOf(record, context))});
}

Result newObjectResult(const api::Record& record, const std::string& wrapper, binding::SlotId ownership,
                       Context& context) {
  Result result{.cpp = "sunda::from($0)",
                .forms = {{.type = context.classOf(record).marker(),
                           .value = fmt::format("LIB$.own({}, $0, {})", wrapper, binding::indexOf(ownership))}}};
  if (isBornShared(record, context)) result = bornSharedResult(record, wrapper, context);
  result.link = linkOf(record, context);
  return result;
}

Result::Link linkOf(const api::Record& record, Context& context) {
  if (const auto borrows = context.traits(record).borrows)
    return *borrows ? Result::Link::Borrower : Result::Link::None;
  if (record.isView || record.hasReferenceMember) return Result::Link::Borrower;
  // With no destructor to run, it cannot own what it points at.
  return record.hasPointerMember && record.hasTrivialDestructor ? Result::Link::Keeper : Result::Link::None;
}

}  // namespace sunda::types

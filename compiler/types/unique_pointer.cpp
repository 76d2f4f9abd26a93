#include <fmt/format.h>

#include "binding/text.hpp"
#include "types/families.hpp"
#include "types/object.hpp"
#include "types/smart_pointer.hpp"

namespace sunda::types {
namespace {

using binding::fill;
using config::Returns;
using Kind = api::Type::Kind;

constexpr const char* kAnnotation = "@`UniquePtr` ";

/// Whether it is no more than the address of one object from `new`.
bool isPlain(const api::Record& pointer, const Pointee& pointee) {
  if (!pointer.isStandard || pointee.count() != 1) return false;
  const api::Type& deleter = pointer.templateArguments[1];
  return deleter.is(Kind::Record) && deleter.record->templateName == "std::default_delete";
}

/// The `sunda::Content` of a parameter, whose Java method in Unique has the same name.
std::string contentOf(const Pointee& pointee) {
  if (pointee.record == nullptr) return "values";
  return pointee.isArray ? "objects" : "object";
}

/// `std::unique_ptr`, and a library's own.
class UniquePointerFamily final : public SmartPointerFamily {
  bool claims(const api::Record& record, Context& context) const override { return isUniquePointer(record, context); }

  Argument argumentOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee,
                      Context& context) const override {
    Argument argument = type.is(Kind::Record) && isPlain(pointer, pointee) ? moved(pointer, pointee, context)
                                                                           : inSlot(type, pointer, pointee);
    argument.annotations = kAnnotation;
    if (!type.is(Kind::Pointer)) argument.nullableWord = argument.forms.front().word;
    return argument;
  }

  static Argument moved(const api::Record& pointer, const Pointee& pointee, Context& context) {
    Argument argument = argumentFor(pointerTo(pointee.type), {.isTaken = true}, context);
    argument.cpp = pointer.type.cpp + "(" + argument.cpp + ")";
    argument.lends = Argument::Lends::Nothing;
    argument.carrier.clear();
    return argument;
  }

  /// Only after the call is it known whether C++ took the object, or left another.
  static Argument inSlot(const api::Type& type, const api::Record& pointer, const Pointee& pointee) {
    const bool isLoan = type.isIndirect() && type.target().isConst;
    const std::string content = contentOf(pointee);
    const std::string slot = fmt::format("sunda::UniqueSlot<{}, sunda::Content::{}>($0)", pointer.type.cpp,
                                         isLoan ? "Loan" : binding::capitalised(content));
    const std::string word =
        isLoan ? fmt::format("`Unique`.lend(scratch$, $0, {})", pointee.address)
               : fmt::format("`Unique`.{}(scratch$, $0, {}, {}.class, $name)", content, pointee.address, pointee.java);
    Argument argument{.cpp = "std::move(" + slot + ".get())",
                      .forms = {{.type = pointee.java, .word = word, .usesScratch = true, .isObject = true}},
                      .lends = isLoan ? Argument::Lends::Memory : Argument::Lends::Nothing,
                      .givesObject = isOutParameter(type),
                      .takesObject = !isLoan && !isOutParameter(type),
                      .snippets = {include("unique.hpp")}};
    if (type.is(Kind::Pointer)) argument.cpp = fmt::format("static_cast<{}>({}.orNull())", type.cpp, slot);
    if (type.is(Kind::Reference)) argument.cpp = fmt::format("static_cast<{}>({}.get())", type.cpp, slot);
    return argument;
  }

  Result resultOf(const api::Type& type, const api::Record& pointer, const Pointee& pointee, const Use& use,
                  Context& context) const override {
    Result result;
    if (type.is(Kind::Pointer) || type.is(Kind::Reference)) {
      const bool isIndependent = use.returns == Returns::Independent;
      result = resultFor(pointerTo(pointee.type), {.returns = isIndependent ? use.returns : std::nullopt}, context);
      result.cpp = fill(result.cpp, type.is(Kind::Pointer) ? "sunda::pointeeAt($0)" : "sunda::pointeeOf($0)");
      for (ResultForm& form : result.forms) form.value = "`Ownership`.held(" + form.value + ")";
      result.snippets.push_back(include("smart.hpp"));
    } else {
      result = owned(pointer, pointee, context);
      result.link = pointee.record != nullptr ? linkOf(*pointee.record, context) : Result::Link::None;
    }
    result.carrier.clear();
    result.annotations = kAnnotation;
    return result;
  }

  static Result owned(const api::Record& pointer, const Pointee& pointee, Context& context) {
    if (isPlain(pointer, pointee)) {
      Result result = resultFor(pointerTo(pointee.type), {.returns = Returns::Owned}, context);
      result.cpp = fill(result.cpp, "($0).release()");
      return result;
    }
    const std::string wrapper = fill(pointee.wrapper, "`Unique`.address($0)");
    return {
        .cpp = "sunda::box($0)",
        .forms = {{.type = pointee.java, .value = fmt::format("`Unique`.own({}, $0, {})", wrapper, pointee.count())}},
        .snippets = {include("unique.hpp")}};
  }
};

}  // namespace

const Family& uniquePointerFamily() {
  static const UniquePointerFamily family;
  return family;
}

bool isUniquePointer(const api::Record& record, Context& context) {
  return record.templateName == "std::unique_ptr" || isDeclared(record, config::Family::UniquePointer, context);
}

}  // namespace sunda::types

// With `pointer-types = ["Spot", "IntBuffer", "int[]"]` and `cast`, a `Spot` of two integers is any
// of those in Java. Each gives C++ an address, so the overloads share one thunk:
//
//     int far(Spot spot)      far(Spot)   far(IntBuffer)   far(int[]), which must have two elements

#include <llvm/ADT/StringRef.h>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/calls/callable.hpp"
#include "types/common/memory.hpp"
#include "types/common/object.hpp"
#include "types/common/primitive.hpp"
#include "types/family.hpp"

namespace sunda::types {
namespace {

using java::Expr;
using java::Step;
using Kind = api::Type::Kind;

constexpr Step kCopyIn{java::kScratch, "in"};
constexpr Step kCopyInAndOut{java::kScratch, "inOut"};
constexpr Step kToBuffer{java::step::kResults, "buffer"};
constexpr Step kToArray{java::step::kResults, "array"};

const api::Type& targetOf(const api::Type& type) {
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): no caller gives it a temporary.
  return type.isIndirect() ? type.target() : type;
}

/// The rule that JavaCPP's profile has marked this use of a type with.
std::optional<config::Rule> ruleFor(const api::Type& type, const Context& context) {
  const api::Type& target = targetOf(type);
  if (target.mappedAlias.empty() || target.is(Kind::Pointer)) return std::nullopt;
  config::Rule rule = context.rules().of(api::Declaration{.qualifiedName = target.mappedAlias});
  if (rule.skip.value_or(false))
    throw Unsupported("'" + type.written + "', which the rule at " + rule.place + " skips.");
  return rule.pointerTypes.empty() ? std::nullopt : std::optional(std::move(rule));
}

api::Type unmarked(api::Type type) {
  (type.isIndirect() ? type.parts.front() : type).mappedAlias.clear();
  return type;
}

/// One of the rule's Java types.
struct Form {
  java::Type type;
  const api::Record* record = nullptr;  ///< Of a bound class.
  const JavaTypes* numbers = nullptr;   ///< Of a typed pointer, a buffer or an array.
  std::uint64_t numberSize = 1;
};

std::optional<Form> numbersNamed(const std::string& name, const Context& context) {
  using enum api::Primitive;
  for (const api::Primitive each :
       {Bool, Int8, Int16, Int32, Int64, SizeT, Float, Double, Char16}) {
    const JavaTypes& types = javaTypesOf(each);
    std::vector<java::Type> forms{types.pointer};
    if (types.buffer) forms.emplace_back(*types.buffer);
    if (types.hasArray) forms.push_back(types.array());
    for (const java::Type& form : forms) {
      if (java::describe(form) == name)
        return Form{form, nullptr, &types, java::bytesOf(types.value)};
    }
  }
  const auto bound = context.api().namedTypes.find(name);
  if (!name.starts_with("::") || bound == context.api().namedTypes.end()) return std::nullopt;
  return Form{context.classOf(*bound->second.record), bound->second.record};
}

std::vector<Form> formsOf(const config::Rule& rule, const Context& context) {
  std::vector<Form> forms;
  for (const std::string& name : rule.pointerTypes) {
    const auto [package, simple] = llvm::StringRef(name).rsplit('.');
    if (std::optional<Form> form = numbersNamed(name, context)) {
      forms.push_back(*std::move(form));
    } else if (name == "Pointer" || name == "PointerPointer") {
      forms.push_back({name == "Pointer" ? java::kPointer : java::kPointerPointer});
    } else if (!simple.empty() && !name.ends_with("...")) {
      forms.push_back({java::ClassName{package.str(), {simple.str()}}});
    }
  }
  return forms;
}

/// The type's own conversion, with the mappings that the rule lists. Nothing if C++'s memory must
/// be shown as it is, since that lacks some.
template <class Conversion>
std::optional<Converted<Conversion>> narrowed(Converted<Conversion> own, const api::Type& type,
                                              const config::Rule& rule) {
  const bool isCast = rule.cast.value_or(false);
  if (!own) return isCast ? std::nullopt : std::optional(own);
  const bool isValue = !type.is(Kind::Pointer) && isPassedAsValue(type);
  if (isValue && !type.value().is(Kind::Record)) return own;
  const auto& names = isValue && !rule.valueTypes.empty() ? rule.valueTypes : rule.pointerTypes;
  decltype(own->mappings) kept;
  for (const std::string& name : names) {
    const auto isIt = [&](const auto& each) { return java::describe(each.type) == name; };
    const auto found = std::ranges::find_if(own->mappings, isIt);
    if (found != own->mappings.end()) kept.push_back(*found);
  }
  if (isCast && kept.size() < names.size() && (kept.empty() || targetOf(type).is(Kind::Record)))
    return std::nullopt;
  if (!kept.empty() && (isCast || !targetOf(type).is(Kind::Record))) own->mappings = kept;
  return own;
}

/// How many of a form's numbers the type is known to lead to.
std::uint64_t countOf(const api::Type& type, const Form& form) {
  const std::uint64_t objects = type.is(Kind::Pointer) ? type.length : 1;
  return form.numbers == nullptr ? 0 : objects * targetOf(type).size / form.numberSize;
}

ArgumentMapping argumentMapping(const api::Type& type, const Form& form, const Context& context) {
  const bool isPointer = type.is(Kind::Pointer);
  if (form.record != nullptr)
    return {
        .type = form.type, .word = objectWord(*form.record, isPointer, context), .isObject = true};
  // A pointer that is not null leads to one object at the least.
  const std::uint64_t count = std::max(countOf(type, form), countOf(targetOf(type), form));
  if (form.numbers == nullptr || form.type == form.numbers->pointer)
    return pointerMapping(form.type, isPointer ? type : referenceTo(targetOf(type)), count);
  const Step& copy = type.isIndirect() && !type.target().isConst ? kCopyInAndOut : kCopyIn;
  return {.type = form.type,
          .word = copy(isPointer ? Expr(java::kValue) : presentValue(),
                       java::number(static_cast<std::int64_t>(count)), java::kName),
          .isCopied = true};
}

Result resultAs(const api::Type& type, const Form& form, const Use& use, const Context& context) {
  const java::Type wrapper = form.numbers != nullptr ? form.numbers->pointer : form.type;
  const bool isCopied = wrapper != form.type;
  const std::uint64_t count = countOf(isCopied ? targetOf(type) : type, form);
  Result result;
  if (type.isIndirect()) {
    result = viewResult(wrapper, java::blank(wrapper), type, use, count);
    result.isObjectView = form.record != nullptr;
  } else {
    const binding::Slot destroy =
        ownershipSlot(destroyThunk(context.names.global, type.cpp), type.size);
    result = {.cpp = cpp::toWord(cpp::code("new {}({})", type.cpp, cpp::kValue)),
              .mappings = {owningMapping(wrapper, destroy)},
              .annotations = {kByVal},
              .dependence = dependenceOf(*type.record, context)};
    const Expr length = java::number(static_cast<std::int64_t>(count));
    Expr& value = result.mappings.front().value;
    if (count > 1) value = value.call("capacity", {length}).call("limit", {length});
  }
  ResultMapping& mapping = result.mappings.front();
  mapping.type = form.type;
  mapping.isCopy = form.type.is<java::Array>();
  if (isCopied) mapping.finish = (mapping.isCopy ? kToArray : kToBuffer)(java::kValue);
  return result;
}

/// A type whose Java types a rule lists, by JavaCPP's profile.
class ShownFamily final : public Family {
  std::optional<Argument> argument(const api::Type& type, const Use& use,
                                   const Context& context) const override {
    const std::optional<config::Rule> rule = ruleFor(type, context);
    if (!rule) return std::nullopt;
    if (auto own = narrowed(argumentFor(unmarked(type), use, context), type, *rule))
      return std::move(*own).orThrow();
    const std::vector<Form> forms = formsOf(*rule, context);
    if (forms.empty()) return argumentFor(unmarked(type), use, context).orThrow();
    Argument argument{.cpp = passedByValue(type), .annotations = {kByVal}};
    if (type.isIndirect()) {
      argument = addressArgument(type);
      argument.lends =
          forms.front().record != nullptr ? Argument::Lends::Object : Argument::Lends::Memory;
    }
    argument.mappings = binding::mapped(
        forms, [&](const Form& form) { return argumentMapping(type, form, context); });
    if (!type.is(Kind::Pointer) &&
        std::ranges::all_of(argument.mappings, &ArgumentMapping::isObject))
      argument.nullableWord =
          argumentMapping(pointerTo(targetOf(type)), forms.front(), context).word;
    if (use.isTaken && type.is(Kind::Pointer)) {
      std::erase_if(argument.mappings, [](const ArgumentMapping& each) { return !each.isObject; });
      for (ArgumentMapping& each : argument.mappings)
        each.commit = java::step::give(java::kValue, java::kName);
    }
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const std::optional<config::Rule> rule = ruleFor(type, context);
    if (!rule) return std::nullopt;
    Converted<Result> own = resultFor(unmarked(type), use, context);
    if (auto listed = narrowed(own, type, *rule)) return std::move(*listed).orThrow();
    const std::vector<Form> forms = formsOf(*rule, context);
    if (forms.empty() || (!type.isIndirect() && !type.is(Kind::Record)))
      return std::move(own).orThrow();
    // Its own class knows who frees it, and what it may be derived to.
    const bool startsWithOwn = own && own->mappings.front().type == forms.front().type;
    Result result = startsWithOwn ? *own : resultAs(type, forms.front(), use, context);
    result.mappings.resize(1);
    for (std::size_t i = 1; i < forms.size(); ++i)
      result.mappings.push_back(resultAs(type, forms[i], use, context).mappings.front());
    return result;
  }
};

const Registration<ShownFamily> registration("shown", Precedence::Substitute);

}  // namespace
}  // namespace sunda::types

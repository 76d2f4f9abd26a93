// A class with `operator==` compares by value in Java's collections too:
//
//     public boolean equals(Object other) {
//       return Equality.needsValues(this, other) ? equalsValue$((Square) other) :
//       super.equals(other);
//     }
//     public int hashCode() {
//       return Equality.hasValue(this) ? Long.hashCode(hashValue$()) : super.hashCode();
//     }

#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <set>

#include "binding/java/steps.hpp"
#include "plan/members/parts.hpp"

namespace sunda::plan {
namespace {

using api::Function;
using binding::Method;
using cpp::code;
using java::Expr;
using Kind = api::Type::Kind;

constexpr java::RuntimeClass kEquality{"Equality"};
constexpr java::Step kNeedsValues{kEquality, "needsValues"};
constexpr java::Step kHasValue{kEquality, "hasValue"};
constexpr java::Step kFolded{java::RuntimeClass{"Long"}, "hashCode"};

/// The class that has this function as its `==`, or null. One that gives a mask or builds an
/// expression is no test.
const api::Record* comparedBy(const Function& function) {
  if (function.operatorSymbol != "==" || function.access != api::Access::Public ||
      !(function.result.is(api::Primitive::Bool) || function.result.is(api::Primitive::Int32))) {
    return nullptr;
  }
  const auto operand = [&](std::size_t i) {
    const api::Type& type = function.parameters[i].type.value();
    return type.is(Kind::Record) ? type.record : nullptr;
  };
  const bool isMember = function.kind == Function::Kind::Method;
  const api::Record* left = isMember ? function.parent : operand(0);
  return left == operand(function.parameters.size() - 1) ? left : nullptr;
}

Method overriding(std::string name, java::Primitive result, const Expr& value,
                  std::string_view note) {
  return {.name = std::move(name),
          .result = result,
          .body = {java::returning(value)},
          .rank = binding::Rank::Fixed,
          .annotations = {{"Override"}},
          .doc = {.note = note},
          .overridesInherited = true};
}

void addMethods(types::ClassBuilder& builder) {
  const Method hidden{.rank = binding::Rank::Addition, .isHidden = true};
  const types::MaybeSlot equal = builder.add(
      {.name = "equalsValue$",
       .parameters = {types::parameter("other", types::constReferenceTo(builder.record().type))},
       .result = types::boolType(),
       .expressions = {code("sunda::areEqual({}, {})", cpp::kSelf, cpp::argument(0))},
       .headers = {"equality.hpp"},
       .isConst = true,
       .method = hidden});
  const types::MaybeSlot hash = builder.add({.name = "hashValue$",
                                             .result = types::sizeType(),
                                             .expressions = {code("sunda::hashOf({})", cpp::kSelf)},
                                             .headers = {"equality.hpp"},
                                             .isConst = true,
                                             .method = hidden});

  const Expr super = java::Builtin::Super;
  const Expr other = java::variable("other");
  Method equals = overriding(
      "equals", java::Primitive::Boolean,
      java::conditional(kNeedsValues(java::kThis, other),
                        java::callOwn("equalsValue$", {java::cast(builder.owner.type, other)}),
                        super.call("equals", {other})),
      "Compares with an object of the same class by <code>operator==</code>.");
  equals.parameters = {{.type = java::RuntimeClass{"Object"}, .name = "other"}};
  equals.implements = java::RuntimeClass{kEquality.name, "ByValue"};
  builder.addJava(std::move(equals), {equal, hash});
  builder.addJava(
      overriding("hashCode", java::Primitive::Int,
                 java::conditional(kHasValue(java::kThis), kFolded(java::callOwn("hashValue$")),
                                   super.call("hashCode")),
                 "Follows <code>std::hash</code>, or is a constant if the class has none."),
      {equal, hash});
}

bool hasHandWrittenEquality(const binding::Class& type) {
  const llvm::StringRef members = type.handWrittenMembers;
  return type.handWrittenBase || members.contains("equals") || members.contains("hashCode");
}

}  // namespace

void addEquality(Assembly& assembly) {
  const types::Context& context = assembly.context;
  std::set<const api::Record*> compared;
  const auto note = [&](const Function& function) {
    const api::Record* record = comparedBy(function);
    if (record != nullptr && !assembly.rules().of(function).skip.value_or(false))
      compared.insert(record);
  };
  std::ranges::for_each(context.api().functions, note);
  for (const api::Record* record : context.selection.records)
    std::ranges::for_each(record->functions, note);
  for (const api::Record* record : context.selection.records) {
    binding::Class& type = assembly.classOf(*record);
    if (compared.contains(record) && !hasHandWrittenEquality(type))
      assembly.build(type, addMethods);
  }
}

}  // namespace sunda::plan

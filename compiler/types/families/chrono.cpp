#include <fmt/format.h>

#include <array>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "types/common/composite.hpp"
#include "types/common/memory.hpp"
#include "types/common/primitive.hpp"

namespace sunda::types {
namespace {

using api::Primitive;
using Kind = api::Type::Kind;

struct Unit {
  std::uint64_t seconds;
  std::uint64_t per;
  std::string_view name;
  bool isInRuntime = true;
};

constexpr std::array kUnits{
    Unit{1, 1'000'000'000, "Nanoseconds"},
    Unit{1, 1'000'000, "Microseconds"},
    Unit{1, 1'000, "Milliseconds"},
    Unit{1, 1, "Seconds"},
    Unit{60, 1, "Minutes"},
    Unit{3'600, 1, "Hours"},
    Unit{86'400, 1, "Days", false},
    Unit{604'800, 1, "Weeks", false},
};

bool isDuration(const api::Record& record) {
  return record.templateName == "std::chrono::duration";
}
const api::Type& countOf(const api::Record& duration) { return duration.templateArguments[0]; }
const api::Type& durationOf(const api::Record& time) { return time.templateArguments[1]; }

bool isSignedLong(const api::Type& type) {
  return !type.isUnsigned &&
         (type.is(Primitive::Int64) || type.is(Primitive::CLong) || type.is(Primitive::SizeT));
}

/// With no name if it is no usual one.
Unit unitOf(const api::Record& duration) {
  const api::Type& period = duration.templateArguments[1];
  if (!period.is(Kind::Record) || period.record->templateName != "std::ratio")
    return {0, 0, "", false};
  const std::vector<api::Type>& ratio = period.record->templateArguments;
  for (const Unit& unit : kUnits) {
    if (unit.seconds == ratio[0].length && unit.per == ratio[1].length) return unit;
  }
  return {ratio[0].length, ratio[1].length, "", false};
}

/// The class of org.bytedeco.javacpp.chrono for a duration or time point, if it has one.
std::string_view runtimeClassOf(const api::Record& record) {
  if (isDuration(record)) {
    const Unit unit = unitOf(record);
    if (unit.isInRuntime && isSignedLong(countOf(record))) return unit.name;
    if (unit.name == "Seconds" && countOf(record).is(Primitive::Float)) return "SecondsFloat";
    return unit.name == "Seconds" && countOf(record).is(Primitive::Double) ? "SecondsDouble" : "";
  }
  const api::Type& clock = record.templateArguments[0];
  const api::Type& duration = durationOf(record);
  if (!clock.is(Kind::Record) || !duration.is(Kind::Record) ||
      runtimeClassOf(*duration.record) != "Nanoseconds") {
    return "";
  }
  if (clock.record->qualifiedName == "std::chrono::system_clock") return "SystemTime";
  return clock.record->qualifiedName == "std::chrono::steady_clock" ? "SteadyTime" : "";
}

/// Durations and time points: the runtime's classes, which are laid out as C++'s are, or else
/// generated ones.
class ChronoFamily final : public Family {
  bool claims(const api::Record& record, const Declarations&) const override {
    return isDuration(record) || record.templateName == "std::chrono::time_point";
  }
  [[nodiscard]] bool hasClass(const api::Record& record) const override {
    return runtimeClassOf(record).empty();
  }

  std::vector<api::Type> elements(const api::Record& record, const Declarations&) const override {
    return {isDuration(record) ? countOf(record) : durationOf(record)};
  }

  std::string name(const api::Record& record, const Declarations& declarations) const override {
    if (!hasClass(record)) return std::string(runtimeClassOf(record));
    if (!isDuration(record)) {
      const api::Type& clock = record.templateArguments[0];
      return (clock.is(Kind::Record) ? binding::camelCase(clock.record->name) : "") +
             declarations.namePart(durationOf(record)) + "Time";
    }
    const Unit unit = unitOf(record);
    const std::string count = declarations.namePart(countOf(record));
    if (unit.name.empty()) return fmt::format("{}Duration{}_{}", count, unit.seconds, unit.per);
    return std::string(unit.name) + (isSignedLong(countOf(record)) ? "" : count);
  }

  void addMembers(ClassBuilder& builder) const override {
    const api::Record& record = builder.record();
    const bool isTime = !isDuration(record);
    const Composite::Part part{.name = isTime ? "sinceEpoch" : "count",
                               .type = isTime ? durationOf(record) : countOf(record)};
    Composite members(builder, {part});
    members.addConstructor({part}, cpp::argument(0));
    members.addDefaultConstructorAndAssignment();
    members.addQuery(isTime ? "time_since_epoch" : "count", part.type);
  }

  /// The runtime's class for what the type is or leads to.
  std::optional<java::RuntimeClass> mappedTo(const api::Type& type, const Context& context) const {
    const api::Record* record = claimedBehind(type, context);
    if (record == nullptr || hasClass(*record)) return std::nullopt;
    return java::RuntimeClass{runtimeClassOf(*record)};
  }

  std::optional<Argument> argument(const api::Type& type, const Use&,
                                   const Context& context) const override {
    const auto mapped = mappedTo(type, context);
    if (!mapped) return std::nullopt;
    Argument argument{.cpp = passedByValue(type), .annotations = {kByVal}};
    if (type.isIndirect()) {
      argument = addressArgument(type);
      argument.lends = Argument::Lends::Memory;
    }
    argument.mappings = {pointerMapping(*mapped, type.isIndirect() ? type : referenceTo(type))};
    if (!type.is(Kind::Pointer))
      argument.nullableWord = java::step::addressOrNull(java::kValue, java::kName);
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use,
                               const Context& context) const override {
    const auto mapped = mappedTo(type, context);
    if (!mapped) return std::nullopt;
    if (type.is(Kind::Pointer) || !isPassedAsValue(type)) {
      // They have no public cast constructor, which would let `new Seconds(milliseconds)` compile.
      const java::Expr wrapper =
          java::create(java::kPointer).call("getPointer", {java::classLiteral(*mapped)});
      return viewResult(*mapped, wrapper, type, use);
    }
    const api::Record& record = *type.value().record;
    const auto madeFrom = [&](const cpp::Code& count, const java::Expr& argument) {
      return Result{.cpp = cpp::toWord(count),
                    .mappings = {{.type = *mapped, .value = java::create(*mapped, {argument})}},
                    .annotations = {kByVal}};
    };
    if (isDuration(record)) {
      const java::Primitive count = javaTypesOf(countOf(record).primitive).value;
      return madeFrom(cpp::code("({}).count()", cpp::kValue), java::fromWord(count, java::kValue));
    }
    const java::RuntimeClass duration{mapped->name == "SystemTime" ? "SystemDuration"
                                                                   : "SteadyDuration"};
    return madeFrom(cpp::code("({}).time_since_epoch().count()", cpp::kValue),
                    java::create(duration, {java::kValue}));
  }
};

const Registration<ChronoFamily> registration("chrono");

}  // namespace
}  // namespace sunda::types

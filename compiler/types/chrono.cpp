#include <fmt/format.h>

#include <array>

#include "binding/text.hpp"
#include "types/composite.hpp"
#include "types/families.hpp"
#include "types/memory.hpp"
#include "types/primitive.hpp"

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

bool isDuration(const api::Record& record) { return record.templateName == "std::chrono::duration"; }
const api::Type& countOf(const api::Record& duration) { return duration.templateArguments[0]; }
const api::Type& durationOf(const api::Record& time) { return time.templateArguments[1]; }

bool isSignedLong(const api::Type& type) {
  return !type.isUnsigned && (type.is(Primitive::Int64) || type.is(Primitive::CLong) || type.is(Primitive::SizeT));
}

/// With no name if it is no usual one.
Unit unitOf(const api::Record& duration) {
  const api::Type& period = duration.templateArguments[1];
  if (!period.is(Kind::Record) || period.record->templateName != "std::ratio") return {0, 0, "", false};
  const std::vector<api::Type>& ratio = period.record->templateArguments;
  for (const Unit& unit : kUnits) {
    if (unit.seconds == ratio[0].length && unit.per == ratio[1].length) return unit;
  }
  return {ratio[0].length, ratio[1].length, "", false};
}

/// The class of org.bytedeco.javacpp.chrono for a duration or time point, if it has one.
std::string runtimeClassOf(const api::Record& record) {
  if (isDuration(record)) {
    const Unit unit = unitOf(record);
    if (unit.isInRuntime && isSignedLong(countOf(record))) return std::string(unit.name);
    if (unit.name == "Seconds" && countOf(record).is(Primitive::Float)) return "SecondsFloat";
    return unit.name == "Seconds" && countOf(record).is(Primitive::Double) ? "SecondsDouble" : "";
  }
  const api::Type& clock = record.templateArguments[0];
  const api::Type& duration = durationOf(record);
  if (!clock.is(Kind::Record) || !duration.is(Kind::Record) || runtimeClassOf(*duration.record) != "Nanoseconds") {
    return "";
  }
  if (clock.record->qualifiedName == "std::chrono::system_clock") return "SystemTime";
  return clock.record->qualifiedName == "std::chrono::steady_clock" ? "SteadyTime" : "";
}

/// Durations and time points: the runtime's classes, which are laid out as C++'s are, or else generated ones.
class ChronoFamily final : public Family {
  bool claims(const api::Record& record, Context&) const override {
    return isDuration(record) || record.templateName == "std::chrono::time_point";
  }
  [[nodiscard]] bool hasClass(const api::Record& record) const override { return runtimeClassOf(record).empty(); }

  std::vector<api::Type> elements(const api::Record& record, Context&) const override {
    return {isDuration(record) ? countOf(record) : durationOf(record)};
  }

  std::string word(const api::Record& record, Context& context) const override {
    if (!hasClass(record)) return runtimeClassOf(record);
    if (!isDuration(record)) {
      const api::Type& clock = record.templateArguments[0];
      return (clock.is(Kind::Record) ? binding::camelCase(clock.record->name) : "") +
             context.wordFor(durationOf(record)) + "Time";
    }
    const Unit unit = unitOf(record);
    const std::string count = context.wordFor(countOf(record));
    if (unit.name.empty()) return fmt::format("{}Duration{}_{}", count, unit.seconds, unit.per);
    return std::string(unit.name) + (isSignedLong(countOf(record)) ? "" : count);
  }

  void addMembers(binding::Class& owner, Context& context) const override {
    const api::Record& record = *owner.record;
    const bool isTime = !isDuration(record);
    const Composite::Part part{.name = isTime ? "sinceEpoch" : "count",
                               .type = isTime ? durationOf(record) : countOf(record)};
    Composite members(owner, {part}, context);
    members.addConstructor({part}, "$0");
    members.addDefaultConstructorAndAssignment();
    const std::string getter = isTime ? "time_since_epoch" : "count";
    members.addQuery(getter, part.type, "$self." + getter + "()");
  }

  /// The marker of the runtime's class for what the type is or leads to, or else nothing.
  std::string javaFor(const api::Type& type, Context& context) const {
    const api::Record* record = recordBehind(type);
    return record != nullptr && claims(*record, context) && !hasClass(*record) ? "`" + runtimeClassOf(*record) + "`"
                                                                               : "";
  }

  std::optional<Argument> argument(const api::Type& type, const Use&, Context& context) const override {
    const std::string java = javaFor(type, context);
    if (java.empty()) return std::nullopt;
    Argument argument{.cpp = "sunda::passed<" + type.cpp + ">($0)", .annotations = "@`ByVal` "};
    if (type.isIndirect()) {
      argument = addressArgument(type);
      argument.lends = Argument::Lends::Memory;
    }
    argument.forms = {pointerForm(java, type.isIndirect() ? type : referenceTo(type))};
    if (!type.is(Kind::Pointer)) argument.nullableWord = "`Args`.addressOrNull($0, $name)";
    return argument;
  }

  std::optional<Result> result(const api::Type& type, const Use& use, Context& context) const override {
    const std::string java = javaFor(type, context);
    if (java.empty()) return std::nullopt;
    if (type.is(Kind::Pointer) || !isPassedAsValue(type)) {
      // They have no public cast constructor, which would let `new Seconds(milliseconds)` compile.
      const bool isIndependent = use.returns == config::Returns::Independent;
      Result view = addressResult(type);
      view.link = isIndependent ? Result::Link::None : Result::Link::View;
      view.forms = {{.type = java,
                     .value = fmt::format("`Results`.view(new `Pointer`().getPointer({}.class), $0, 0, {})", java,
                                          isIndependent ? "null" : "$source")}};
      return view;
    }
    const api::Record& record = *type.value().record;
    if (isDuration(record)) {
      const std::string count = fromWord(formsOf(countOf(record).primitive).java);
      return {{.cpp = "sunda::from(($0).count())",
               .forms = {{.type = java, .value = "new " + java + "(" + count + ")"}},
               .annotations = "@`ByVal` "}};
    }
    const char* duration = java == "`SystemTime`" ? "`SystemDuration`" : "`SteadyDuration`";
    return {{.cpp = "sunda::from(($0).time_since_epoch().count())",
             .forms = {{.type = java, .value = fmt::format("new {}(new {}($0))", java, duration)}},
             .annotations = "@`ByVal` "}};
  }
};

}  // namespace

const Family& chronoFamily() {
  static const ChronoFamily family;
  return family;
}

}  // namespace sunda::types

// Settles what a function demands of its arguments, from the best evidence that there is for each
// fact: a rule, then what read/ found in the declaration and the body, then names.

#include "plan/members/argument_checks.hpp"

#include <fmt/format.h>
#include <llvm/ADT/StringRef.h>

#include <algorithm>
#include <array>

#include "binding/java/steps.hpp"
#include "binding/words.hpp"
#include "plan/members/length_guesses.hpp"
#include "plan/members/length_rules.hpp"
#include "support/error.hpp"

namespace sunda::plan {
namespace {

using api::Evidence;
using api::Extent;
using cpp::code;
using Kind = api::Type::Kind;

/// The text in a pointer that has its length, and may have no zero.
constexpr java::Step kString{java::RuntimeClass{"Lengths"}, "string"};

bool isCString(const api::Type& type) {
  return type.is(Kind::Pointer) && type.target().isConst && type.target().is(api::Primitive::Char);
}

/// Any text before `...` is checked as a format, though it may be the name of an option.
bool isSurelyFormat(const api::Parameter& parameter, const api::Function& function) {
  if (!parameter.demands.format) return false;
  const std::string names = llvm::StringRef(function.name + " " + parameter.name).lower();
  const auto isInNames = [&](const char* word) { return llvm::StringRef(names).contains(word); };
  return parameter.demands.format == Evidence::Attribute ||
         std::ranges::any_of(std::array{"printf", "scanf", "format", "fmt"}, isInNames);
}

bool isConstant(const Extent& extent) {
  return std::ranges::all_of(extent.amount, [](const auto& term) { return term.first.empty(); });
}

cpp::Code lengthOf(const api::MemberLength& member, const api::Record& owner) {
  if (member.fixed > 0) return member.fixed;
  return code("sunda::vectorLength(sunda::addressOf(static_cast<const {}&>({})), {}, {})",
              owner.type.cpp, cpp::kSelf, member.offset, member.elementSize);
}

class Planner {
 public:
  Planner(types::Callable& callable, const api::Function& function, const config::Rule& rule)
      : callable_(callable),
        function_(function),
        rule_(rule),
        lengthRules_(lengthRulesOf(rule, function)) {}

  void planParameter(std::size_t i) {
    api::Demands& demands = callable_.parameters[i].demands;
    const api::Type& type = function_.parameters[i].type;
    const std::string name = nameOfParameter(function_, i);
    if (rule_.check) leaveNullToCheck(demands);
    if (isSaidNotNull(i)) demands.notNull = Evidence::Rule;
    if (demands.notNull) note(name, "must not be null", *demands.notNull);
    if (!type.is(Kind::Pointer)) {
      checkIndex(i);
      return;
    }

    const LengthRule* lengthRule = lengthRuleFor(i);
    if (lengthRule != nullptr) {
      demands.extents.clear();
      demands.extentsBefore.clear();
      demands.terminated.reset();
      demands.format.reset();
      if (lengthRule->extent) demands.extents = {*lengthRule->extent};
    } else if (!demands.isFullySeen && !demands.terminated && type.length == 0) {
      guess(i, demands);
    }
    for (const Extent& extent : demands.extents) noteExtent(name, extent);
    if (!demands.extentsBefore.empty())
      note(name, "must not be indexed before its start", Evidence::Proof);
    if (demands.terminated) note(name, "must end with a zero", *demands.terminated);
    if (demands.format) note(name, "must agree with the variable arguments", *demands.format);
  }

  /// What is formatted is only read. Anything else may be an option's value, and be stored.
  void planVariableArguments() {
    if (!function_.isVariadic) return;
    if (rule_.check) return clearVariableArguments();
    const bool isByRule = std::ranges::count(rule_.transient, "*") > 0;
    const bool isFormatted = std::ranges::any_of(
        callable_.parameters, [&](const auto& each) { return isSurelyFormat(each, function_); });
    callable_.variableArguments = {.areKept = !isByRule && !isFormatted,
                                   .followParameters = !function_.isMacro};
    if (isByRule) {
      note("...", "is used only during the call", Evidence::Rule);
    } else if (!isFormatted) {
      note("...", "is kept alive: text and memory while among the newest, objects until closed",
           Evidence::Guess, R"(transient = ["*"])");
    }
  }

  void planResult(Assembly& assembly) {
    const api::Type& type = function_.result;
    if (!type.is(Kind::Pointer) || isSubscript()) return;
    if (const LengthRule* lengthRule = lengthRuleFor(std::nullopt)) {
      followRule(*lengthRule, assembly);
    } else if (type.target().is(Kind::Primitive) || type.target().is(Kind::Enum)) {
      findResultLength();
    }
  }

 private:
  /// A rule's `check` could not see them, so Java passes none, and the function finds zeros.
  void clearVariableArguments() {
    note("...", "cannot be passed, since the function has a `check`", Evidence::Rule);
    if (function_.parameters.empty() || function_.parameters.back().hasDefault) return;
    const cpp::Code padded =
        code("{}, 0LL, 0LL, 0LL, 0LL, 0LL, 0LL, 0.0, 0.0, 0.0, 0.0", cpp::kArguments);
    for (cpp::Code& expression : callable_.expressions)
      expression = expression.with(cpp::kArguments, padded);
  }

  void note(const std::string& subject, std::string fact, Evidence evidence,
            std::string rule = "") {
    callable_.method.doc.contract.push_back({subject, std::move(fact), evidence, std::move(rule)});
  }

  [[nodiscard]] static std::string lengthLine(const std::string& subject,
                                              const std::string& length) {
    return fmt::format("length = [\"{}: {}\"]", subject, length);
  }

  void noteExtent(const std::string& subject, const Extent& extent) {
    const std::string amount = describe(extent.amount, function_);
    const bool isBytes = extent.unit == Extent::Unit::Bytes;
    const std::string unit = isBytes ? "byte" : "element";
    std::string fact = fmt::format("{} {} {}{}", subject == "result" ? "has" : "must have at least",
                                   amount, unit, amount == "1" ? "" : "s");
    if (extent.unit == Extent::Unit::Either) fact += ", or so many bytes";
    const auto conditions = binding::mapped(extent.conditions, [&](const api::Amount& each) {
      return describe(each, function_) + " > 0";
    });
    if (!conditions.empty()) fact += " if " + binding::join(conditions, " and ");
    const bool isGuess = extent.evidence == Evidence::Guess;
    note(subject, fact, extent.evidence,
         isGuess ? lengthLine(subject, amount + (isBytes ? " bytes" : "")) : "");
  }

  [[nodiscard]] const LengthRule* lengthRuleFor(std::optional<std::size_t> parameter) const {
    const auto found = std::ranges::find(lengthRules_, parameter, &LengthRule::parameter);
    return found == lengthRules_.end() ? nullptr : &*found;
  }

  [[nodiscard]] bool isSaidNotNull(std::size_t i) const {
    const api::Type& type = function_.parameters[i].type;
    const bool isNumber = !type.isIndirect() && (type.is(Kind::Primitive) || type.is(Kind::Enum));
    return std::ranges::any_of(rule_.notNull, [&](const std::string& name) {
      if (!rules::namesParameter(name, function_, i)) return false;
      if (isNumber && name != "*") {
        throw InputError(fmt::format(
            "{}: `not-null` names '{}', which in {} is '{}' and cannot be null. Name a pointer.",
            rule_.place, name, function_.qualifiedName, type.written));
      }
      return !isNumber;
    });
  }

  /// A rule's `check` may well test for null, and say more about it.
  static void leaveNullToCheck(api::Demands& demands) {
    if (demands.notNull == Evidence::Proof) demands.notNull.reset();
    for (Extent& extent : demands.extents) extent.mayBeNull = true;
  }

  void guess(std::size_t i, api::Demands& demands) const {
    if (!std::ranges::all_of(demands.extents, isConstant)) return;
    if (std::optional<Extent> guessed = guessLength(function_, i)) {
      demands.extents.push_back(*std::move(guessed));
    } else if (isCString(function_.parameters[i].type) && !mayHaveLength(function_, i)) {
      demands.terminated = Evidence::Observation;
    }
  }

  /// The length is in C++, so the thunk checks it.
  void checkIndex(std::size_t i) {
    const api::Parameter& parameter = function_.parameters[i];
    if (!parameter.type.is(Kind::Primitive) || parameter.hasDefault) return;
    const std::string name = nameOfParameter(function_, i);
    cpp::Code length;
    if (const LengthRule* lengthRule = isSubscript() ? lengthRuleFor(std::nullopt) : nullptr) {
      if (lengthRule->method.empty()) return;
      length = code("{}.{}()", cpp::kSelf, lengthRule->method);
      note(name, "must be below " + lengthRule->method + "()", Evidence::Rule);
    } else if (parameter.demands.indexInto) {
      length = lengthOf(*parameter.demands.indexInto, *function_.parent);
      note(name, "must be the index of an element", Evidence::Proof);
    } else if (const api::Function* size = guessSizeMethod(function_);
               size != nullptr && isSizeTrusted()) {
      length = code("{}.{}()", cpp::kSelf, size->cpp);
      note(name, "must be below size()", Evidence::Guess, lengthLine("result", "size()"));
    } else if (const api::Function* count = i == 0 ? guessCountMethod(function_) : nullptr) {
      length = code("{}.{}()", cpp::kSelf, count->cpp);
      note(name, "must be below " + count->name + "()", Evidence::Guess);
    } else {
      return;
    }
    const cpp::Code check =
        cpp::call("sunda::checkIndex", {cpp::argument(i), length, cpp::string(name)});
    const std::vector<cpp::Code> unchecked = callable_.expressions;
    for (cpp::Code& expression : callable_.expressions)
      expression = code("({}, {})", check, expression);
    // A guess that does not compile must not cost the method.
    if (lengthRules_.empty()) binding::append(callable_.expressions, unchecked);
    callable_.headers.emplace_back("bounds.hpp");
  }

  /// A body that does more than index may well check, wrap around or grow.
  [[nodiscard]] bool isSizeTrusted() const {
    const api::Parameter& index = function_.parameters.front();
    // Nor is a negative index always wrong.
    return function_.hasBody ? index.demands.isBareIndex : index.type.isUnsigned;
  }

  [[nodiscard]] bool isSubscript() const { return function_.operatorSymbol == "[]"; }

  void followRule(const LengthRule& lengthRule, Assembly& assembly) {
    if (lengthRule.extent) {
      callable_.resultLength = {.extent = lengthRule.extent, .isDeclared = true};
      noteExtent("result", *lengthRule.extent);
    } else if (!lengthRule.method.empty()) {
      callable_.resultLength = {.ofReceiver = code("{}.{}()", cpp::kSelf, lengthRule.method),
                                .isDeclared = true};
      note("result", "has " + lengthRule.method + "() elements", Evidence::Rule);
    } else {
      return;
    }
    if (!isCString(function_.result)) return;
    auto result = assembly.result(function_.result, {.returns = callable_.contract.returns});
    if (!result) return;
    result->mappings.back().value = result->mappings.front().value;
    result->mappings.back().finish = kString(java::kValue);
    callable_.resultConversion = *result;
  }

  void findResultLength() {
    const api::ResultExtent& found = function_.resultExtent;
    types::ResultLength& length = callable_.resultLength;
    if (found.extent) {
      length.extent = found.extent;
      noteExtent("result", *found.extent);
    } else if (found.member) {
      length.ofReceiver = lengthOf(*found.member, *function_.parent);
      note("result", "has the elements of one member", Evidence::Proof);
    } else if (found.isSingle) {
      length = {.extent = Extent{.amount = {{{}, 1}}}, .isOnlyForArrays = true};
    } else if (const api::Function* size = guessSizeMethod(function_)) {
      length.ofReceiver = code("{}.{}()", cpp::kSelf, size->cpp);
      note("result", "has size() elements", Evidence::Guess, lengthLine("result", "size()"));
    } else if (const auto guessed = guessResultLength(function_);
               guessed && !isCString(function_.result)) {
      length = {.extent = guessed, .isOnlyForArrays = true};
      noteExtent("result", *guessed);
    }
  }

  types::Callable& callable_;
  const api::Function& function_;
  const config::Rule& rule_;
  std::vector<LengthRule> lengthRules_;
};

}  // namespace

void planArgumentChecks(types::Callable& callable, const api::Function& function,
                        const config::Rule& rule, Assembly& assembly) {
  Planner planner(callable, function, rule);
  for (std::size_t i = 0; i < function.parameters.size(); ++i) planner.planParameter(i);
  planner.planVariableArguments();
  planner.planResult(assembly);
}

}  // namespace sunda::plan

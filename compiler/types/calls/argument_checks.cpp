// Turns a function's demands into Java. For `int sum(const int* values, size_t count)`:
//
//     Lengths.require(values, Lengths.unsigned(count), "values");

#include "types/calls/argument_checks.hpp"

#include <algorithm>
#include <array>
#include <ranges>

#include "binding/java/steps.hpp"
#include "types/common/object.hpp"

namespace sunda::types {
namespace {

using api::Extent;
using java::Expr;
using java::Operator;
using java::Step;
using Kind = api::Type::Kind;
using Reading = api::Factor::Reading;

constexpr java::RuntimeClass kChecks{"Checks"};
constexpr java::RuntimeClass kLengths{"Lengths"};

// These take the value first and its name last.
constexpr Step kNotNull{kChecks, "notNull"};
constexpr Step kTerminated{kChecks, "terminated"};
constexpr Step kPrintFormat{kChecks, "printFormat"};
constexpr Step kScanFormat{kChecks, "scanFormat"};
/// These two also take the variable arguments, after the format.
constexpr Step kPrintArguments{java::RuntimeClass{"Formats"}, "print"};
constexpr Step kScanArguments{java::RuntimeClass{"Formats"}, "scan"};
/// In the order of Extent::Unit. `expect` is for a guess, so its message says how to overrule it.
constexpr std::array kRequire{Step{kLengths, "require"}, Step{kLengths, "requireBytes"}};
constexpr std::array kExpect{Step{kLengths, "expect"}, Step{kLengths, "expectBytes"},
                             Step{kLengths, "expectEither"}};

constexpr std::array kRequireBefore{Step{kLengths, "requireBefore"},
                                    Step{kLengths, "requireBytesBefore"}};

/// (pointer, bytes or zero, is text): a copy of it if it is a constant, and else itself.
constexpr Step kStandIn{java::RuntimeClass{"Constness"}, "standIn"};
constexpr Step kIsConstant{java::RuntimeClass{"Constness"}, "isConstant"};
constexpr Step kRequireUnchanged{java::RuntimeClass{"Constness"}, "requireUnchanged"};

constexpr Step kFailures{java::RuntimeClass{"Copies"}, "failures"};
/// (pointer, failures before the call): what the call has thrown, if anything, keeps it.
constexpr Step kKeepForThrown{java::RuntimeClass{"Copies"}, "keepForThrown"};

constexpr Step kUnsigned{kLengths, "unsigned"};
constexpr Step kPresence{kLengths, "presence"};
constexpr Step kFirstOf{kLengths, "firstOf"};
/// (scratch, array or buffer): its first element, once C++'s copy has come back.
constexpr Step kWritten{kLengths, "written"};
/// A product that cannot overflow.
constexpr Step kTimes{kLengths, "times"};

// These take a result's wrapper, and return it.
constexpr Step kBounded{kLengths, "bounded"};
constexpr Step kBoundedInBytes{kLengths, "boundedInBytes"};
/// Takes off the limit, so that text still ends at its zero.
constexpr Step kAsText{kLengths, "asText"};
/// If it points into one of the call's arrays or buffers, it ends where that does.
constexpr Step kWithinArguments{java::kScratch, "bound"};

/// One overload's arguments, as numbers and as memory.
class Arguments {
 public:
  Arguments(const Call& call, const Overload& overload) : call_(call), overload_(overload) {}

  [[nodiscard]] Expr value(std::size_t i) const { return java::variable(call_.names[i]); }

  /// Whether C++ gets the address of the Java value's own elements, or of a copy of them.
  [[nodiscard]] bool isMemory(std::size_t i) const {
    const api::Type& type = call_.callable.parameters[i].type;
    if (!type.is(Kind::Pointer) || type.target().is(Kind::Function)) return false;
    if (type.target().is(Kind::Pointer))
      return overload_.arguments[i].type == java::kPointerPointer;
    return call_.arguments[i].scalar.has_value();
  }

  /// Nothing if this overload lacks an argument that it needs.
  [[nodiscard]] std::optional<Expr> compute(const api::Amount& amount, bool isAfterCall) const {
    std::optional<Expr> sum;
    for (const auto& [factors, coefficient] : std::views::reverse(amount)) {
      std::optional<Expr> product;
      for (const api::Factor& factor : factors) {
        const std::optional<Expr> number = read(factor, isAfterCall);
        if (!number) return std::nullopt;
        product = product ? kTimes(*product, *number) : *number;
      }
      const std::int64_t scale = sum ? std::abs(coefficient) : coefficient;
      const Expr literal = java::literal(java::Primitive::Long, scale);
      if (!product || scale != 1) product = product ? kTimes(*product, literal) : literal;
      sum = sum ? java::binary(*sum, coefficient < 0 ? Operator::Minus : Operator::Plus, *product)
                : *product;
    }
    return sum.value_or(java::number(0));
  }

 private:
  [[nodiscard]] std::optional<Expr> read(const api::Factor& factor, bool isAfterCall) const {
    const std::vector<api::Parameter>& parameters = call_.callable.parameters;
    const auto found = std::ranges::find(parameters, factor.position,
                                         [](const auto& each) { return each.demands.position; });
    const auto i = static_cast<std::size_t>(found - parameters.begin());
    if (i >= call_.arguments.size()) return std::nullopt;
    const ArgumentMapping& mapping = overload_.arguments[i];
    if (factor.reading == Reading::Presence)
      return isMemory(i) ? std::optional(kPresence(value(i))) : std::nullopt;
    if (factor.reading == Reading::Written)
      return isAfterCall && mapping.isCopied ? kWritten(java::kScratch, value(i))
                                             : kFirstOf(value(i));
    if (mapping.type == java::Primitive::Boolean)
      return java::conditional(value(i), java::number(1), java::number(0));
    if (mapping.type.isReference()) return std::nullopt;
    return factor.reading == Reading::Unsigned ? kUnsigned(value(i)) : value(i);
  }

  const Call& call_;
  const Overload& overload_;
};

std::optional<java::Statement> lengthCheck(const Extent& extent, const Expr& value,
                                           const Expr& name, bool isChecked,
                                           const Arguments& arguments,
                                           const std::array<Step, 2>& require = kRequire) {
  const std::optional<Expr> amount = arguments.compute(extent.amount, /*isAfterCall=*/false);
  if (!amount) return std::nullopt;
  const auto unit = static_cast<std::size_t>(extent.unit);
  if (extent.evidence == api::Evidence::Guess) return kExpect.at(unit)(value, *amount, name);

  std::optional<Expr> applies;
  const auto onlyIfPositive = [&](const Expr& number) {
    const Expr test = java::binary(java::number(0), Operator::Less, number);
    applies = applies ? java::binary(*applies, Operator::And, test) : test;
  };
  if (extent.mayBeNull && !isChecked) onlyIfPositive(kPresence(value));
  for (const api::Amount& condition : extent.conditions) {
    const std::optional<Expr> number = arguments.compute(condition, /*isAfterCall=*/false);
    if (!number) return std::nullopt;
    onlyIfPositive(*number);
  }
  const Expr check = require.at(unit)(value, *amount, name);
  return applies ? java::branch(*applies, {check}) : java::Statement(check);
}

/// The thunk that asks the receiver for the length. It gives -1 if only a guess fails to compile.
binding::Slot lengthThunk(const Call& call) {
  const ResultLength& length = call.callable.resultLength;
  const cpp::Code count =
      length.ofReceiver.with(cpp::kSelf, cpp::ref(call.owner.record->type.cpp, cpp::word(0)));
  std::vector<cpp::Body> bodies{{.result = cpp::code("static_cast<sunda::word>({})", count)}};
  if (!length.isDeclared) bodies.push_back({.result = "-1"});
  return cpp::Thunk(
      {.group = groupOf(call.owner.type), .words = 1, .bodies = bodies, .headers = {"bounds.hpp"}});
}

bool alwaysRefusesNull(const Extent& extent) {
  return !extent.mayBeNull && extent.conditions.empty() && extent.amount.size() == 1 &&
         extent.amount.begin()->first.empty() && extent.amount.begin()->second > 0;
}

/// A rule may show a type as elements of another size, and only bytes then mean the same to both.
Extent inUnitsOfMapping(Extent extent, const api::Type& pointer) {
  const api::Type& element = pointer.target();
  if (element.mappedAlias.empty() || element.size == 0 || extent.unit != Extent::Unit::Elements)
    return extent;
  extent.unit = Extent::Unit::Bytes;
  for (auto& [factors, coefficient] : extent.amount)
    coefficient *= static_cast<std::int64_t>(element.size);
  return extent;
}

bool pointsAtNumbers(const api::Type& type) {
  return type.is(Kind::Pointer) &&
         (type.target().is(Kind::Primitive) || type.target().is(Kind::Void));
}

bool mayBeText(const api::Type& element) {
  using enum api::Primitive;
  return element.size == 1 || element.is(Char16) || element.is(Char32) || element.is(WChar);
}

/// C is lax about `const` on text and untyped memory, so a constant cannot just be refused there.
/// With no length, a `void*` may be only an address to hand back.
bool mayNeedStandIn(const Call& call, const Overload& overload, std::size_t i) {
  const api::Parameter& parameter = call.callable.parameters[i];
  const java::Type& mapped = overload.arguments[i].type;
  if (!call.callable.views.writesArguments || !parameter.type.is(Kind::Pointer) ||
      parameter.type.target().isConst || parameter.isOnlyStored ||
      (mapped != java::kBytePointer && mapped != java::kPointer)) {
    return false;
  }
  const api::Type& target = parameter.type.target();
  return target.is(api::Primitive::Char) ||
         (target.is(Kind::Void) && !parameter.demands.extents.empty());
}

/// A constant that a body proves may be only the start of what it uses.
bool isWholeLength(const Extent& extent) {
  return extent.evidence != api::Evidence::Proof ||
         std::ranges::any_of(extent.amount, [](const auto& term) { return !term.first.empty(); });
}

java::Statement standIn(const Call& call, const Overload& overload, std::size_t i) {
  const Arguments arguments(call, overload);
  const api::Parameter& parameter = call.callable.parameters[i];
  const api::Demands& demands = parameter.demands;
  std::optional<Expr> bytes;
  if (demands.extents.size() == 1 && demands.extentsBefore.empty() &&
      (demands.isFullySeen || isWholeLength(demands.extents.front()))) {
    bytes = arguments.compute(demands.extents.front().amount, /*isAfterCall=*/false);
  }
  const Expr copy = kStandIn(arguments.value(i), bytes.value_or(java::number(0)),
                             java::boolean(!parameter.type.target().is(Kind::Void)));
  java::Statement statement = java::assign(arguments.value(i), copy);
  // Two constants side by side may be the ends of one range.
  for (const std::size_t other : {i - 1, i + 1}) {
    if (other < call.arguments.size() &&
        call.callable.parameters[other].type.cpp == parameter.type.cpp) {
      const Expr isAlone =
          java::binary(kIsConstant(arguments.value(other)), Operator::Equal, java::boolean(false));
      statement = java::branch(isAlone, {statement});
    }
  }
  return statement;
}

}  // namespace

java::Block argumentChecks(const Call& call, const Overload& overload) {
  const Arguments arguments(call, overload);
  java::Block block;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const api::Demands& demands = call.callable.parameters[i].demands;
    const ArgumentMapping& mapping = overload.arguments[i];
    const bool isMemory = arguments.isMemory(i);
    if (!isMemory && !demands.notNull) continue;
    const Expr value = arguments.value(i);
    const Expr name = java::text(call.names[i]);
    // A String has its zero at the least, so a check for one element would only test for null.
    const bool isString = mapping.type == java::kString;
    const bool lengthRefusesNull =
        isMemory && !isString && std::ranges::any_of(demands.extents, alwaysRefusesNull);
    if (demands.notNull && mapping.type.isReference() && !lengthRefusesNull)
      block.emplace_back((isMemory ? kNotNull : java::step::present)(value, name));
    if (!isMemory) continue;
    for (const Extent& given : demands.extents) {
      const Extent extent = inUnitsOfMapping(given, call.callable.parameters[i].type);
      if (isString && demands.notNull && extent.amount == api::Amount{{{}, 1}}) continue;
      if (auto check = lengthCheck(extent, value, name, demands.notNull.has_value(), arguments))
        block.push_back(*std::move(check));
    }
    for (const Extent& extent : demands.extentsBefore) {
      if (auto check =
              lengthCheck(extent, value, name, /*isChecked=*/true, arguments, kRequireBefore))
        block.push_back(*std::move(check));
    }
    // Every copy gets a zero.
    if (demands.terminated && mapping.type.isClass() && !isString)
      block.emplace_back(kTerminated(value, name));
    if (demands.format && call.varargsName.empty()) {
      block.emplace_back((demands.isScanFormat ? kScanFormat : kPrintFormat)(value, name));
    } else if (demands.format) {
      const Step& check = demands.isScanFormat ? kScanArguments : kPrintArguments;
      block.emplace_back(check(value, java::variable(call.varargsName), name));
    }
  }
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (mayNeedStandIn(call, overload, i)) block.push_back(standIn(call, overload, i));
  }
  return block;
}

java::Block checksAfterCall(const Call& call, const Overload& overload) {
  java::Block block;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (mayNeedStandIn(call, overload, i))
      block.emplace_back(kRequireUnchanged(java::kValue, java::kName).on(call.names[i]));
  }
  return block;
}

java::Block keepingForThrown(const Call& call, const Overload& overload, java::Block body) {
  java::Block keeps;
  for (std::size_t i = 0; call.slot && i < call.arguments.size(); ++i) {
    const api::Parameter& parameter = call.callable.parameters[i];
    const ArgumentMapping& mapping = overload.arguments[i];
    if (mapping.isObject && call.arguments[i].lends == Argument::Lends::Memory &&
        !parameter.isProvenTransient && !parameter.isOnlyStored && call.callable.method.subject &&
        (pointsAtNumbers(parameter.type) || mapping.type == java::kBytePointer)) {
      keeps.emplace_back(
          kKeepForThrown(java::variable(call.names[i]), java::variable("failures$")));
    }
  }
  if (keeps.empty()) return body;
  return {java::declare(java::Primitive::Int, "failures$", kFailures()),
          java::tryFinally(std::move(body), std::move(keeps))};
}

java::Expr boundedResult(const Call& call, const Overload& overload, const java::Expr& value) {
  const Callable& callable = call.callable;
  const ResultLength& length = callable.resultLength;
  const bool isFinished = overload.result.finish.has_value();
  if (!callable.result.is(Kind::Pointer) || (overload.result.isCopy && !isFinished)) return value;

  std::optional<Expr> count;
  if (length.extent)
    count = Arguments(call, overload).compute(length.extent->amount, /*isAfterCall=*/true);
  if (!length.ofReceiver.empty() && call.hasReceiver())
    count = java::step::call(lengthThunk(call), addressOfThis(*call.owner.record, call.context));
  if (count && (isFinished || !length.isOnlyForArrays)) {
    const bool isBytes = length.extent && length.extent->unit == Extent::Unit::Bytes;
    const Expr bounded = (isBytes ? kBoundedInBytes : kBounded)(value, *count);
    const bool isText = !isFinished && !length.isDeclared && mayBeText(callable.result.target());
    return isText ? kAsText(bounded) : bounded;
  }
  const auto hasElements = [](const ArgumentMapping& each) {
    return each.isCopied && each.type != java::kString;
  };
  const bool mayBeInArgument = isFinished && std::ranges::any_of(overload.arguments, hasElements);
  return mayBeInArgument ? kWithinArguments(value) : value;
}

}  // namespace sunda::types

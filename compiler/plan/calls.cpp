#include "plan/calls.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "binding/text.hpp"
#include "plan/java_names.hpp"
#include "plan/passes.hpp"
#include "types/family.hpp"
#include "types/primitive.hpp"
#include "types/string.hpp"

namespace sunda::plan {
namespace {

using binding::fill;
using binding::Method;
using binding::Rank;
using types::Argument;
using types::Callable;
using Kind = api::Type::Kind;

/// A Java method has 255 slots for its parameters, and a long takes two.
constexpr std::size_t kMostParameters = 126;

bool contains(const std::vector<std::size_t>& indices, std::size_t index) {
  return std::ranges::find(indices, index) != indices.end();
}

/// Which way each argument is converted in one of a thunk's definitions.
struct Attempt {
  std::size_t expression = 0;
  std::vector<std::size_t> moving;
  bool reprintsDefaults = true;
};

class ThunkWriter {
 public:
  explicit ThunkWriter(const Call& call) : call_(call), callable_(call.callable) {
    words_ = (call.hasReceiver() ? 1 : 0) + call.arguments.size() + (call.keepsTemporaries ? 1 : 0) +
             (callable_.extraWord.empty() ? 0 : 1);
  }

  binding::SlotId write(types::Context& context) const {
    std::vector<std::string> bodies;
    for (const Attempt& attempt : attempts()) bodies.push_back(body(attempt));
    std::vector<api::Snippet> snippets = call_.result.snippets;
    for (const Argument& argument : call_.arguments)
      snippets.insert(snippets.end(), argument.snippets.begin(), argument.snippets.end());
    snippets.insert(snippets.end(), callable_.snippets.begin(), callable_.snippets.end());
    // The global class is spread over the shards by function name.
    const bool isGlobal = &call_.owner == context.binding().global;
    return context.slot({context.thunk(isGlobal ? callable_.name : call_.owner.path(), words_ > kMostWords ? 1 : words_,
                                       bodies, snippets)});
  }

 private:
  [[nodiscard]] std::string word(std::size_t index) const {
    return words_ > kMostWords ? fmt::format("sunda::wordAt(a0, {})", index) : fmt::format("a{}", index);
  }

  /// A class can declare a copy constructor that does not compile, and a default can be private.
  [[nodiscard]] std::vector<Attempt> attempts() const {
    std::vector<Attempt> attempts{{}};
    std::vector<std::size_t> movable;
    bool hasDefaults = false;
    for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
      if (!call_.arguments[i].cppMoving.empty()) movable.push_back(i);
      hasDefaults |= call_.hasNullDefault(i) && !callable_.parameters[i].defaultCpp.empty();
    }
    if (hasDefaults) attempts.push_back({.reprintsDefaults = false});
    const bool isWhole = call_.arguments.size() == callable_.parameters.size();
    for (std::size_t i = 1; isWhole && i < callable_.expressions.size(); ++i) attempts.push_back({.expression = i});
    for (const std::size_t index : movable) attempts.push_back({.moving = {index}});
    if (movable.size() > 1) attempts.push_back({.moving = movable});
    return attempts;
  }

  [[nodiscard]] std::string argument(std::size_t index, const Attempt& attempt) const {
    const Argument& argument = call_.arguments[index];
    const api::Parameter& parameter = callable_.parameters[index];
    const std::size_t first = call_.hasReceiver() ? 1 : 0;
    const std::string own = word(first + index);
    std::string cpp = fill(contains(attempt.moving, index) ? argument.cppMoving : argument.cpp, own);
    if (call_.keepsTemporaries && argument.makesTemporary) {
      const std::string temporaries = word(first + call_.arguments.size());
      cpp = argument.keepsTemporary ? fill(cpp, {{"temporaries", temporaries}})
                                    : fmt::format("sunda::keep({}, {})", temporaries, cpp);
    }
    if (call_.hasNullDefault(index)) {
      if (attempt.reprintsDefaults && !parameter.defaultCpp.empty()) {
        return fmt::format("({0} != 0 ? static_cast<{1}>({2}) : static_cast<{1}>({3}))", own, parameter.type.cpp, cpp,
                           parameter.defaultCpp);
      }
      return fmt::format("(sunda::needDefault({}, {}), {})", own, binding::cppString(call_.names[index]), cpp);
    }
    // A temporary must look like the const lvalue that it stands for, or an rvalue overload would be chosen.
    return argument.makesTemporary ? fmt::format("static_cast<{}>({})", parameter.type.cpp, cpp) : cpp;
  }

  [[nodiscard]] std::string receiver() const {
    if (!callable_.receiverCpp.empty()) return fill(callable_.receiverCpp, word(0));
    const std::string type = (callable_.isConst ? "const " : "") + call_.owner.record->type.cpp;
    if (const auto family = callable_.method.virtualFamily) {
      return fmt::format("sunda::Receiver<{}>({}, {}).get()", type, word(0), *family);
    }
    return fmt::format("sunda::ref<{}>({})", type, word(0));
  }

  [[nodiscard]] std::string body(const Attempt& attempt) const {
    binding::Substitutions values;
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < call_.arguments.size(); ++i) {
      arguments.push_back(argument(i, attempt));
      values.emplace_back(std::to_string(i), arguments.back());
    }
    values.emplace_back("args", binding::join(arguments));
    values.emplace_back("moreargs", arguments.empty() ? "" : ", " + binding::join(arguments));
    if (call_.hasReceiver()) values.emplace_back("self", receiver());
    if (!callable_.extraWord.empty()) values.emplace_back("extra", word(words_ - 1));
    const std::string expression = fill(callable_.expressions[attempt.expression], values);
    if (call_.result.cpp.empty()) return "static_cast<void>(" + expression + ");\nreturn 0;";
    return "return " + fill(call_.result.cpp, expression) + ";";
  }

  const Call& call_;
  const Callable& callable_;
  std::size_t words_;
};

/// Which form each axis is at, for every combination of them. The unnamed axis changes fastest.
std::vector<std::map<std::string, std::size_t>> stepsOf(const Call& call) {
  std::map<std::string, std::size_t> lengths{{"", 1}};
  for (const Argument& argument : call.arguments) {
    std::size_t& length = lengths.try_emplace(argument.axis, 1).first->second;
    length = std::lcm(length, argument.forms.size());
  }
  std::vector<std::map<std::string, std::size_t>> steps(1);
  for (const auto& [axis, length] : lengths) {
    const auto earlier = std::exchange(steps, {});
    for (std::size_t step = 0; step < length; ++step) {
      for (const auto& others : earlier) steps.emplace_back(others)[axis] = step;
    }
  }
  return steps;
}

/// Forms advance in step: overload n takes form n, modulo their number, of every parameter and of the result.
std::vector<Variant> variantsOf(const Call& call) {
  std::vector<Variant> variants;
  const auto add = [&](const std::map<std::string, std::size_t>& steps, bool isLeading) {
    Variant& variant = variants.emplace_back();
    bool takesAlternative = false;
    // The result follows the unnamed axis, or else the first that has a choice.
    std::optional<std::size_t> resultStep;
    for (const Argument& argument : call.arguments) {
      const std::size_t step = steps.at(argument.axis);
      variant.arguments.push_back(isLeading && argument.leadingForm ? *argument.leadingForm
                                                                    : argument.forms[step % argument.forms.size()]);
      takesAlternative |= variant.arguments.back().isAlternative;
      if (argument.forms.size() > 1 && (!resultStep || argument.axis.empty())) resultStep = step;
    }
    variant.result = call.result.forms[resultStep.value_or(0) % call.result.forms.size()];
    // An enum comes back as an integer only to those who passed one.
    if (variant.result.isAlternative && !takesAlternative) variant.result = call.result.forms.front();
  };
  const auto combinations = stepsOf(call);
  if (std::ranges::any_of(call.arguments, [](const Argument& argument) { return argument.leadingForm.has_value(); }))
    add(combinations.front(), true);
  for (const auto& steps : combinations) add(steps, false);
  variants.front().isOverridable =
      call.callable.method.virtualFamily && call.arguments.size() == call.callable.parameters.size();
  return variants;
}

/// In step, a String would only ever go with an enum's integer. This adds the overload that takes the enum.
std::optional<Variant> withEnums(const Call& call, Variant variant) {
  bool isNew = false;
  bool hasLaterForm = false;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const types::ArgumentForm& first = call.arguments[i].forms.front();
    if (variant.arguments[i].isAlternative && !first.isAlternative) {
      variant.arguments[i] = first;
      isNew = true;
    }
    hasLaterForm |= variant.arguments[i].type != first.type;
  }
  if (variant.result.isAlternative) variant.result = call.result.forms.front();
  return isNew && hasLaterForm ? std::optional(std::move(variant)) : std::nullopt;
}

std::optional<Variant> widened(const Call& call, Variant variant) {
  bool isWider = false;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (const auto& form = call.arguments[i].widerForm) {
      variant.arguments[i] = *form;
      isWider = true;
    }
  }
  variant.isOverridable = false;
  return isWider ? std::optional(std::move(variant)) : std::nullopt;
}

/// JavaCPP has a function with all its default arguments, and with none.
bool isBetweenArities(const Call& call) {
  const std::size_t count = call.arguments.size();
  return count > 0 && count < call.callable.parameters.size() && call.callable.parameters[count - 1].hasDefault;
}

Rank rankOf(const Call& call, const Variant& variant) {
  Rank rank = call.callable.method.rank;
  if (call.arguments.size() < call.callable.parameters.size()) rank = std::max(rank, Rank::Shortened);
  if (isBetweenArities(call)) rank = Rank::Addition;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (call.callable.parameters[i].type.is(Kind::RvalueReference)) rank = std::max(rank, Rank::Moving);
    if (variant.arguments[i].isAlternative) rank = std::max(rank, Rank::Alternative);
    if (variant.arguments[i].isAddition) rank = Rank::Addition;
  }
  return rank;
}

/// A null string is left out of it: that would cost every `f(String, Enum)`, which is far more used.
bool isNullable(const Call& call, std::size_t index, types::Context& context) {
  const api::Type& type = call.callable.parameters[index].type;
  return (call.hasNullDefault(index) || type.is(Kind::Pointer)) && !types::textUnitOf(type, context);
}

Method methodOf(const Call& call, const Variant& variant, types::Context& context) {
  const Callable& callable = call.callable;
  Method method = callable.method;
  method.kind = callable.kind;
  method.name = callable.name;
  method.result = callable.returnsThis ? call.owner.marker() : variant.result.type;
  if (!call.isConstructor()) method.annotations += call.result.annotations;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const types::ArgumentForm& form = variant.arguments[i];
    method.parameters.push_back({.annotations = call.arguments[i].annotations,
                                 .type = form.type,
                                 .name = call.names[i],
                                 .isVarargs = form.isVarargs && i + 1 == call.arguments.size(),
                                 .isValue = !callable.parameters[i].type.is(Kind::Pointer) &&
                                            types::isPassedAsValue(callable.parameters[i].type),
                                 .isNullable = isNullable(call, i, context)});
  }
  method.body = bodyOf(call, variant, context);
  method.rank = rankOf(call, variant);
  method.isExtra = method.rank == Rank::Addition && callable.method.rank != Rank::Addition;
  if (!variant.isOverridable) method.virtualFamily.reset();
  return method;
}

/// The conversions of as many leading parameters as have one. If that is not all, the subject says why.
std::vector<Argument> argumentsOf(const Callable& callable, Planner& planner) {
  std::vector<Argument> arguments;
  try {
    for (const api::Parameter& parameter : callable.parameters) {
      const std::size_t i = arguments.size();
      if (i == kMostParameters)
        throw types::Unsupported("more parameters than a Java method can have. Group them in a struct.");
      const bool isGiven = i < callable.argumentConversions.size() && callable.argumentConversions[i];
      // A setter's callback class is named after its field.
      const types::Use use{
          .name = callable.lifetimes.replacesStored && parameter.name == "value" ? callable.name : parameter.name,
          .returns = callable.lifetimes.returns,
          .isTaken = contains(callable.lifetimes.taken, i),
          // Any other method may be called without end, and mostly only writes to what it is given.
          .isKept = contains(callable.lifetimes.stored, i) &&
                    (callable.kind == Method::Kind::Constructor || callable.lifetimes.replacesStored)};
      arguments.push_back(isGiven ? callable.argumentConversions[i].value()
                                  : types::argumentFor(parameter.type, use, planner));
    }
  } catch (const types::Unsupported& unsupported) {
    planner.leaveOut(callable.method.subject, fmt::format("It uses {}", unsupported.what()));
  }
  return arguments;
}

std::vector<std::string> namesOf(const Callable& callable) {
  std::vector<std::string> names;
  std::set<std::string> taken;
  for (const api::Parameter& parameter : callable.parameters) {
    names.push_back(
        claimName(parameter.name.empty() ? fmt::format("arg{}", names.size()) : parameterName(parameter.name), taken));
  }
  return names;
}

}  // namespace

bool Call::isStored(std::size_t index) const { return contains(callable.lifetimes.stored, index); }

bool Call::hasNullDefault(std::size_t index) const {
  return callable.parameters[index].hasDefault && !arguments[index].nullableWord.empty();
}

bool Call::isSource(std::size_t index) const {
  const api::Parameter& parameter = callable.parameters[index];
  const Argument& argument = arguments[index];
  if (result.link == types::Result::Link::None) return false;
  if (parameter.isLifetimeBound) return true;
  if (parameter.isProvenTransient || argument.lends == Argument::Lends::Callback) return false;
  // An object is never inside a string or an array of numbers, though it may be inside what a `void*` points at.
  const bool isPlainData =
      argument.makesTemporary || (argument.forms.size() > 1 && argument.lends != Argument::Lends::Object);
  if (result.isObjectView && isPlainData) return false;
  return argument.lends != Argument::Lends::Nothing || argument.makesTemporary;
}

std::optional<binding::SlotId> bindCallable(binding::Class& owner, const Callable& callable, Planner& planner) {
  types::Result result;
  try {
    const types::Use use{.name = callable.name, .returns = callable.lifetimes.returns, .isExact = callable.isExact};
    result = callable.resultConversion
                 ? *callable.resultConversion
                 : types::resultFor(callable.returnsThis ? types::voidType() : callable.result, use, planner);
  } catch (const types::Unsupported& unsupported) {
    planner.leaveOut(callable.method.subject, fmt::format("It returns {}", unsupported.what()));
    return std::nullopt;
  }
  const bool isBound = callable.lifetimes.isResultBound || callable.lifetimes.returns == config::Returns::Borrowed ||
                       std::ranges::any_of(callable.parameters, &api::Parameter::isLifetimeBound);
  const bool isOwnedObject = callable.kind == Method::Kind::Constructor || callable.result.is(Kind::Record);
  if (isBound && isOwnedObject &&
      planner.classes.contains(callable.kind == Method::Kind::Constructor ? owner.record : callable.result.record)) {
    result.link = types::Result::Link::Borrower;
  }

  Call call{.owner = owner,
            .callable = callable,
            .result = result,
            .arguments = argumentsOf(callable, planner),
            .names = namesOf(callable)};
  const auto required =
      static_cast<std::size_t>(std::ranges::count(callable.parameters, false, &api::Parameter::hasDefault));
  std::optional<binding::SlotId> longest;
  while (call.arguments.size() >= required) {
    call.keepsTemporaries = false;
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      call.keepsTemporaries |= call.arguments[i].makesTemporary && (call.isSource(i) || call.isStored(i));
    }
    if (callable.inJava.empty()) call.slot = ThunkWriter(call).write(planner);
    if (!longest) longest = call.slot;
    for (const Variant& variant : variantsOf(call)) {
      owner.methods.push_back(methodOf(call, variant, planner));
      const std::optional<Variant> enums = withEnums(call, variant);
      for (const auto& addition : {widened(call, variant), enums, enums ? widened(call, *enums) : enums}) {
        if (!addition) continue;
        Method& method = owner.methods.emplace_back(methodOf(call, *addition, planner));
        method.rank = Rank::Addition;
        method.isExtra = true;
      }
    }
    if (call.arguments.empty()) break;
    call.arguments.pop_back();
  }
  return longest;
}

}  // namespace sunda::plan

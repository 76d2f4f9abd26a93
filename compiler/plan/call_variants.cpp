#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "plan/calls.hpp"

namespace sunda::plan {
namespace {

using types::Argument;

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
std::vector<Variant> usualVariantsOf(const Call& call) {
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

}  // namespace

std::vector<Variant> variantsOf(const Call& call) {
  std::vector<Variant> variants;
  for (const Variant& variant : usualVariantsOf(call)) {
    variants.push_back(variant);
    const std::optional<Variant> enums = withEnums(call, variant);
    for (const auto& addition : {widened(call, variant), enums, enums ? widened(call, *enums) : enums}) {
      if (addition) variants.emplace_back(*addition).isAddition = true;
    }
  }
  return variants;
}

}  // namespace sunda::plan

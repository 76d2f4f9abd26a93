// Chooses the Java overloads of one call.
//
// A method for every mix of the parameters' mappings would be thousands. So, as in JavaCPP, they
// change together: overload n takes mapping n of each parameter, and a parameter that runs out
// starts again. For `void mix(const char* name, int* values)`, with two mappings and three:
//
//     mix(BytePointer, IntPointer)   mix(String, IntBuffer)        mix(BytePointer, int[])
//     mix(String, IntPointer)        mix(BytePointer, IntBuffer)   mix(String, int[])
//
// A parameter with an `overloadGroup` changes only with the others of that group, and the groups
// are mixed in every way.

#include <algorithm>
#include <map>
#include <numeric>
#include <utility>

#include "types/calls/bound_variables.hpp"
#include "types/calls/call.hpp"

namespace sunda::types {
namespace {

/// For each group, how many times its parameters have changed their mappings.
using Turns = std::map<std::string, std::size_t>;

/// Every mix of the groups' turns. The unnamed group changes fastest.
std::vector<Turns> allTurns(const Call& call) {
  // A group's mappings all come back to their first after this many turns.
  Turns periods{{"", 1}};
  for (const Argument& argument : call.arguments) {
    std::size_t& period = periods.try_emplace(argument.overloadGroup, 1).first->second;
    period = std::lcm(period, argument.mappings.size());
  }
  std::vector<Turns> mixes(1);
  for (const auto& [group, period] : periods) {
    const auto earlier = std::exchange(mixes, {});
    for (std::size_t turn = 0; turn < period; ++turn) {
      for (const Turns& others : earlier) mixes.emplace_back(others)[group] = turn;
    }
  }
  return mixes;
}

Overload overloadAt(const Call& call, const Turns& turns, bool isLeading) {
  Overload overload;
  // The result changes with the unnamed group, or else with the first that has a choice.
  std::optional<std::size_t> resultTurn;
  for (const Argument& argument : call.arguments) {
    const std::size_t turn = turns.at(argument.overloadGroup);
    const std::size_t count = argument.mappings.size();
    overload.arguments.push_back(isLeading && argument.leading ? *argument.leading
                                                               : argument.mappings[turn % count]);
    if (count > 1 && (!resultTurn || argument.overloadGroup.empty())) resultTurn = turn;
  }
  const std::vector<ResultMapping>& results = call.result.mappings;
  overload.result = results[resultTurn.value_or(0) % results.size()];
  // An enum comes back as an integer only to those who passed one.
  if (overload.result.isAlternative &&
      std::ranges::none_of(overload.arguments, &ArgumentMapping::isAlternative)) {
    overload.result = results.front();
  }
  return overload;
}

/// Those that JavaCPP would generate.
std::vector<Overload> usualOverloadsOf(const Call& call) {
  const std::vector<Turns> mixes = allTurns(call);
  std::vector<Overload> overloads;
  if (std::ranges::any_of(call.arguments,
                          [](const Argument& each) { return each.leading.has_value(); })) {
    overloads.push_back(overloadAt(call, mixes.front(), /*isLeading=*/true));
  }
  for (const Turns& turns : mixes)
    overloads.push_back(overloadAt(call, turns, /*isLeading=*/false));
  overloads.front().isOverridable =
      call.callable.method.virtualId && call.arguments.size() == call.callable.parameters.size();
  return overloads;
}

/// A String and an enum's integer are both second mappings, so they would always go together. This
/// is the overload with the enum instead.
std::optional<Overload> withEnums(const Call& call, Overload overload) {
  bool isNew = false;
  bool hasLaterMapping = false;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const ArgumentMapping& first = call.arguments[i].mappings.front();
    if (overload.arguments[i].isAlternative && !first.isAlternative) {
      overload.arguments[i] = first;
      isNew = true;
    }
    hasLaterMapping |= overload.arguments[i].type != first.type;
  }
  if (overload.result.isAlternative) overload.result = call.result.mappings.front();
  return isNew && hasLaterMapping ? std::optional(std::move(overload)) : std::nullopt;
}

std::optional<Overload> widened(const Call& call, Overload overload) {
  bool isWider = false;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (const auto& wider = call.arguments[i].wider) {
      overload.arguments[i] = *wider;
      isWider = true;
    }
  }
  overload.isOverridable = false;
  return isWider ? std::optional(std::move(overload)) : std::nullopt;
}

}  // namespace

std::vector<Overload> overloadsOf(const Call& call) {
  std::vector<Overload> overloads;
  const auto addIfAny = [&](const std::optional<Overload>& addition) {
    if (addition) overloads.emplace_back(*addition).isAddition = true;
  };
  for (const Overload& usual : usualOverloadsOf(call)) {
    overloads.push_back(usual);
    addIfAny(widened(call, usual));
    if (const std::optional<Overload> enums = withEnums(call, usual)) {
      addIfAny(enums);
      addIfAny(widened(call, *enums));
    }
  }
  for (std::size_t i = 0, count = overloads.size(); i < count; ++i) {
    std::ranges::move(withArraysForUntyped(call, overloads[i]), std::back_inserter(overloads));
    addIfAny(withStringsForBytes(call, overloads[i]));
  }
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    if (!isBoundVariable(call.callable.parameters[i])) continue;
    std::erase_if(overloads,
                  [&](const Overload& each) { return each.arguments[i].type.is<java::Array>(); });
  }
  return overloads;
}

}  // namespace sunda::types

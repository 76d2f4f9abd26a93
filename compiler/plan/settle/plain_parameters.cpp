// If some class has `operator double` and another `operator std::string`, then
// `void note(const std::string& what, double amount)` also gets:
//
//     note(StringLike, double)   note(String, DoubleLike)   note(BytePointer, DoubleLike)
//     note(StringLike, DoubleLike)
//
// Most functions take a number or a string, so there is a budget. Within it every method gets its
// overloads, and past it none does: with only some, javac would choose another function than C++.

#include "plan/settle/plain_parameters.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;
using Places = std::vector<std::size_t>;

/// For the numbers, and again for the strings.
constexpr std::size_t kMostOverloads = 2000;
/// A method with more such parameters converts one at a time, or all.
constexpr std::size_t kMostMixedFreely = 3;

/// The ways to choose which of a method's parameters convert.
std::vector<Places> choicesAmong(const Places& places) {
  std::vector<Places> choices;
  for (const std::size_t place : places) {
    const std::size_t earlier = places.size() <= kMostMixedFreely ? choices.size() : 0;
    for (std::size_t i = 0; i < earlier; ++i)
      choices.emplace_back(Places(choices[i])).push_back(place);
    choices.push_back({place});
  }
  if (places.size() > kMostMixedFreely) choices.push_back(places);
  return choices;
}

/// A method, and those of its parameters that some operator could fill.
struct Taker {
  Class* owner;
  const Method* method;
  Places places;
};

/// C++ would make another instance of the template for the class, and not convert it. Every other
/// extra has the rank of an addition, or a later one.
bool isProposed(const Method& method) {
  return method.isExtra && method.rank < binding::Rank::Addition;
}

std::vector<Taker> findTakers(binding::Classes& classes, const SourcesByTarget& sources) {
  std::vector<Taker> takers;
  if (sources.empty()) return takers;
  for (Class& type : classes) {
    // A BytePointer is text where the same function also takes a String.
    std::set<std::pair<std::optional<binding::SubjectId>, std::string>> texts;
    for (const Method& method : type.methods) {
      for (const binding::Parameter& parameter : method.parameters) {
        if (parameter.type == java::kString) texts.emplace(method.subject, parameter.name);
      }
    }
    for (const Method& method : type.methods) {
      if (!canConvertArguments(method) || isProposed(method)) continue;
      Places places;
      for (std::size_t i = 0; i < method.parameters.size(); ++i) {
        const binding::Parameter& parameter = method.parameters[i];
        // An enum's integer has no sign.
        if (sources.contains(parameter.type) &&
            (parameter.type.isReference() ? texts.contains({method.subject, parameter.name})
                                          : parameter.sign != binding::Sign::None))
          places.push_back(i);
      }
      if (!places.empty()) takers.push_back({&type, &method, std::move(places)});
    }
  }
  return takers;
}

void reportPastBudget(binding::Binding& binding, const SourcesByTarget& sources) {
  for (const Class& type : binding.classes) {
    for (const Method& method : type.methods) {
      if (!isImplicitOperator(method) || !method.subject || !sources.contains(method.result))
        continue;
      reportLostCalls(binding, *method.subject,
                      fmt::format("Java does not call it implicitly, since that would take over {} "
                                  "overloads in this binding. Pass the result of {}().",
                                  kMostOverloads, method.name));
    }
  }
}

/// Those of one kind, if some method takes them and they are within the budget.
SourcesByTarget affordable(Plain kind, binding::Binding& binding) {
  SourcesByTarget sources = findPlainSources(kind, binding.classes);
  std::size_t overloads = 0;
  for (const Taker& taker : findTakers(binding.classes, sources))
    overloads += choicesAmong(taker.places).size();
  if (overloads > kMostOverloads) reportPastBudget(binding, sources);
  if (overloads > kMostOverloads || overloads == 0) sources.clear();
  return sources;
}

class PlainMixer {
 public:
  PlainMixer(const SourcesByTarget& plain, const SourcesByTarget& objects,
             const binding::Classes& classes)
      : plain_(plain), objects_(objects), classes_(classes) {}

  void plan(const Taker& taker) {
    const Method& method = *taker.method;
    if (!competesWithPointer(method, *taker.owner)) {
      for (const Places& chosen : choicesAmong(taker.places))
        overloads.push_back(converting(*taker.owner, method, mixOf(taker, chosen)));
      return;
    }
    const Sources& sources = plain_.at(method.parameters.front().type);
    for (Latecomer& each : convertingEach(*taker.owner, method, sources, classes_)) {
      // Of `X(int)` and `X(double)`, the narrower has the class's overload.
      each.conversions +=
          static_cast<std::size_t>(std::ranges::count_if(plain_, [&](const auto& other) {
            return classes_.isAssignable(other.second.interface->type, sources.interface->type);
          }));
      overloads.push_back(std::move(each));
    }
  }

  std::vector<Latecomer> overloads;

 private:
  [[nodiscard]] Mix mixOf(const Taker& taker, const Places& chosen) const {
    const std::vector<binding::Parameter>& parameters = taker.method->parameters;
    Mix mix;
    for (const binding::Parameter& parameter : parameters) {
      const auto found = parameter.isValue ? objects_.find(parameter.type) : objects_.end();
      const bool hasInterface = found != objects_.end() && found->second.interface;
      mix.push_back(hasInterface ? &*found->second.interface : nullptr);
    }
    const auto isText = [&](std::size_t place) { return parameters[place].type.isReference(); };
    // An operator's text goes as bytes, which may be no UTF-8. Then the strings beside it must too.
    if (std::ranges::any_of(chosen, isText)) {
      for (const std::size_t place : taker.places) mix[place] = isText(place) ? &string_ : nullptr;
    }
    for (const std::size_t place : chosen)
      mix[place] = &*plain_.at(parameters[place].type).interface;
    return mix;
  }

  const SourcesByTarget& plain_;
  const SourcesByTarget& objects_;
  const binding::Classes& classes_;
  const Source string_{
      java::kString, temporaries().call("add", {java::create(java::kBytePointer, {java::kValue})})};
};

}  // namespace

std::vector<Latecomer> planPlainParameters(binding::Binding& binding,
                                           const SourcesByTarget& objects,
                                           Implementers& implementers) {
  SourcesByTarget plain = affordable(Plain::Numbers, binding);
  plain.merge(affordable(Plain::Text, binding));
  addPlainInterfaces(plain, binding, implementers);
  PlainMixer mixer(plain, objects, binding.classes);
  for (const Taker& taker : findTakers(binding.classes, plain)) mixer.plan(taker);
  return std::move(mixer.overloads);
}

}  // namespace sunda::plan

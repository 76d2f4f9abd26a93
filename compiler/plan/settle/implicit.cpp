// Lets a parameter take what C++ would convert to its class. `int sum(const Any& a, const Any& b)`
// gets one more overload, whichever classes convert to Any and however a call mixes them:
//
//     static int sum(AnyLike a, AnyLike b) {
//       Temporaries temporaries$ = new Temporaries();
//       try {
//         return sum(a == null ? null : a.asAnyLike$(temporaries$), ...);
//       } finally {
//         temporaries$.free();
//       }
//     }
//
// A string, a number or an array cannot implement an interface, so each mix of those is an
// overload.

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "binding/words.hpp"
#include "plan/settle/mixes.hpp"
#include "plan/settle/parts.hpp"
#include "plan/settle/plain_parameters.hpp"

namespace sunda::plan {
namespace {

using binding::Class;
using binding::Method;

/// Past this many for one method, the values are mixed only with objects, and one at a time.
constexpr std::size_t kMostMixes = 64;

class Mixer {
 public:
  Mixer(const SourcesByTarget& sources, const binding::Classes& classes)
      : sources_(sources), classes_(classes) {}

  void plan(Class& owner, const Method& method) {
    std::vector<const Sources*> sources;
    Mix objects;
    for (const binding::Parameter& parameter : method.parameters) {
      const auto found = parameter.isValue ? sources_.find(parameter.type) : sources_.end();
      const Sources* each =
          sources.emplace_back(found == sources_.end() ? nullptr : &found->second);
      objects.push_back(each != nullptr && each->interface ? &*each->interface : nullptr);
    }
    if (std::ranges::count(sources, nullptr) == std::ssize(sources)) return;
    if (competesWithPointer(method, owner)) {
      binding::append(withObjects, convertingEach(owner, method, *sources.front(), classes_));
    } else if (std::ranges::count(objects, nullptr) < std::ssize(objects)) {
      withObjects.push_back(converting(owner, method, objects));
    }
    std::optional<std::vector<Mix>> mixes = mixesOf(sources, objects);
    if (!mixes) {
      mixes = fewMixesOf(sources, objects);
      pastMostMixes.insert(*method.subject);
    }
    for (const Mix& mix : *mixes) withValues.push_back(converting(owner, method, mix));
  }

  std::vector<Latecomer> withObjects;
  std::vector<Latecomer> withValues;
  std::set<binding::SubjectId> pastMostMixes;

 private:
  /// Those in which some parameter takes a value. Nothing if they are too many.
  static std::optional<std::vector<Mix>> mixesOf(const std::vector<const Sources*>& sources,
                                                 const Mix& objects) {
    std::vector<Mix> mixes{objects};
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (sources[i] == nullptr) continue;
      const std::size_t earlier = mixes.size();
      if (earlier * (sources[i]->values.size() + 1) > kMostMixes) return std::nullopt;
      for (const Source& value : sources[i]->values) {
        for (std::size_t other = 0; other < earlier; ++other) {
          Mix mix = mixes[other];
          mix[i] = &value;
          mixes.push_back(std::move(mix));
        }
      }
    }
    mixes.erase(mixes.begin());
    return mixes;
  }

  /// Each value alone, and in every parameter that takes its type.
  static std::vector<Mix> fewMixesOf(const std::vector<const Sources*>& sources,
                                     const Mix& objects) {
    std::vector<Mix> mixes;
    std::vector<java::Type> types;
    std::vector<Mix> uniform;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      if (sources[i] == nullptr) continue;
      for (const Source& value : sources[i]->values) {
        mixes.emplace_back(objects)[i] = &value;
        const auto turn =
            static_cast<std::size_t>(std::ranges::find(types, value.type) - types.begin());
        if (turn == types.size()) {
          types.push_back(value.type);
          uniform.push_back(objects);
        }
        uniform[turn][i] = &value;
      }
    }
    mixes.insert(mixes.end(), uniform.begin(), uniform.end());
    return mixes;
  }

  const SourcesByTarget& sources_;
  const binding::Classes& classes_;
};

}  // namespace

void addImplicitConversions(binding::Binding& binding) {
  Implementers implementers;
  const SourcesByTarget sources = planSources(binding, implementers);
  std::vector<Latecomer> withOperators = planPlainParameters(binding, sources, implementers);
  Mixer mixer(sources, binding.classes);
  for (Class& type : binding.classes) {
    for (const Method& method : type.methods) {
      if (canConvertArguments(method)) mixer.plan(type, method);
    }
  }
  // An overload that takes a number as a number must keep its calls from one that converts it.
  admit(std::move(mixer.withObjects), binding, implementers);
  admit(std::move(mixer.withValues), binding, implementers);
  admit(std::move(withOperators), binding, implementers);
  for (const binding::SubjectId subject : mixer.pastMostMixes) {
    reportLostCalls(
        binding, subject,
        fmt::format("Its parameters take strings, numbers and arrays in over {} mixes, so Java can "
                    "give it only one such value, or one type of them in every parameter that "
                    "takes it. For another mix, convert the arguments first.",
                    kMostMixes));
  }
}

}  // namespace sunda::plan

#pragma once

#include <string>
#include <vector>

#include "binding/binding.hpp"
#include "plan/settle/overloads.hpp"

namespace sunda::plan {

/// An overload that is planned once the signatures have been awarded.
struct Latecomer {
  binding::Class* owner;
  binding::Method method;
  /// How many arguments it converts. Of those that want one signature, the fewest has it.
  std::size_t conversions = 0;
};

/// Adds them to their classes, in such a way that every call which compiled before means what it
/// did. Two that tie for a signature are both left out, as the call is ambiguous in C++ too.
/// The report gets the calls that are lost.
void admit(std::vector<Latecomer> latecomers, binding::Binding& binding,
           const Implementers& implementers = {});

/// Gives a bound function another entry, for some calls of it that C++ takes and Java does not.
void reportLostCalls(binding::Binding& binding, binding::SubjectId subject, std::string reason);

}  // namespace sunda::plan

#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "binding/binding.hpp"
#include "types/calls/callable.hpp"
#include "types/family.hpp"

namespace sunda::types {

/// What the members of a class ask of the rest of the binding.
struct Needs {
  std::vector<java::Type> requests;  ///< Types with a ClassRequest, in the order they came up.
  std::deque<binding::Class> nestedClasses;
  std::vector<binding::Capability> capabilities;
  std::vector<api::ReportEntry> omissions;
};

/// Nothing for a member that could not be planned.
using MaybeSlot = std::optional<binding::Slot>;

/// Lets a family fill one class. It can change nothing else, and only lists what else it needs.
class ClassBuilder {
 public:
  ClassBuilder(binding::Class& owner, Needs& needs, const Context& context)
      : owner(owner), needs(needs), context(context) {}

  [[nodiscard]] const api::Record& record() const { return *owner.record; }
  /// A builder for a class that belongs to this one.
  [[nodiscard]] ClassBuilder forClass(binding::Class& other) const {
    return {other, needs, context};
  }

  /// Adds a callable's methods. Returns the slot of its longest thunk, unless its types cannot
  /// cross.
  MaybeSlot add(const Callable& callable);
  /// Adds a method that is all Java, if the members that it calls could be planned.
  void addJava(binding::Method method, const std::vector<MaybeSlot>& called = {});

  /// `argumentFor` and `resultFor`, with their requests noted.
  Converted<Argument> argument(const api::Type& type, const Use& use = {});
  Converted<Result> result(const api::Type& type, const Use& use = {});

  binding::Class& owner;
  Needs& needs;
  const Context& context;
};

}  // namespace sunda::types

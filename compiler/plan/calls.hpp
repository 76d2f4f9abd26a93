#pragma once

#include <optional>
#include <vector>

#include "types/context.hpp"

namespace sunda::plan {

class Planner;

/// See types::Context::bind.
std::optional<binding::SlotId> bindCallable(binding::Class& owner, const types::Callable& callable, Planner& planner);

/// One arity of a callable, with its conversions.
struct Call {
  const binding::Class& owner;
  const types::Callable& callable;
  const types::Result& result;
  std::vector<types::Argument> arguments;
  std::vector<std::string> names;  ///< Of the Java parameters.
  std::optional<binding::SlotId> slot;
  /// The thunk's last word but `$extra` is a list that takes the C++ temporaries, so that they outlive the call.
  bool keepsTemporaries = false;

  [[nodiscard]] bool hasReceiver() const { return callable.kind == binding::Method::Kind::Instance; }
  [[nodiscard]] bool isConstructor() const { return callable.kind == binding::Method::Kind::Constructor; }
  [[nodiscard]] bool isStored(std::size_t index) const;
  /// Whether `null` for this argument means its default.
  [[nodiscard]] bool hasNullDefault(std::size_t index) const;
  /// Whether the result may point into this argument.
  [[nodiscard]] bool isSource(std::size_t index) const;
};

/// One overload of a call: a Java form for each argument and for the result.
struct Variant {
  std::vector<types::ArgumentForm> arguments;
  types::ResultForm result;
  bool isOverridable = false;
  bool isAddition = false;  ///< Its forms are not in step.
};

/// The most words that a thunk takes in registers and on the stack. Longer lists go in a block.
constexpr std::size_t kMostWords = 12;

// call_thunk.cpp
binding::SlotId thunkOf(const Call& call, types::Context& context);

// call_variants.cpp
std::vector<Variant> variantsOf(const Call& call);

// call_body.cpp
std::vector<std::string> bodyOf(const Call& call, const Variant& variant, types::Context& context);
/// The body that gives C++ Java's own arrays in place of copies, if the variant has any that it can.
std::optional<binding::CriticalBody> criticalBodyOf(const Call& call, const Variant& variant, types::Context& context);

}  // namespace sunda::plan

#pragma once

#include <optional>
#include <vector>

#include "types/calls/callable.hpp"

/// What the files behind `bindCallable` share.
namespace sunda::types {

/// A callable with some number of its arguments, and their conversions.
struct Call {
  const binding::Class& owner;
  const Callable& callable;
  const Context& context;
  const Result& result;
  std::vector<Argument> arguments;
  std::vector<std::string> names;     ///< Of the Java parameters.
  std::optional<binding::Slot> slot;  ///< Nothing if Java does it all.
  /// The thunk also takes a list, and moves its C++ temporaries there so that they outlive the
  /// call.
  bool keepsTemporaries = false;
  bool keepsOnlyObjects = false;  ///< The result may point at objects, but not into text or arrays.
  std::string varargsName;        ///< Of the `Object...` that follows the arguments, if one does.

  [[nodiscard]] bool hasReceiver() const {
    return callable.kind == binding::Method::Kind::Instance;
  }
  [[nodiscard]] bool isConstructor() const {
    return callable.kind == binding::Method::Kind::Constructor;
  }
  /// Whether the thunk has a word for C's `...`, which it cannot reach past a default argument.
  [[nodiscard]] bool isVariadic() const {
    return callable.variableArguments && arguments.size() == callable.parameters.size();
  }
  [[nodiscard]] bool isStored(std::size_t index) const;
  /// Whether `null` for this argument means its default.
  [[nodiscard]] bool hasNullDefault(std::size_t index) const;
  /// Whether the result may point into this argument.
  [[nodiscard]] bool isSource(std::size_t index) const;
};

/// One Java method for a call: a mapping for each argument, and one for the result.
struct Overload {
  std::vector<ArgumentMapping> arguments;
  ResultMapping result;
  bool isOverridable = false;
  bool isAddition = false;  ///< JavaCPP would not generate it.
  bool isLastResort = false;
};

// thunk.cpp
cpp::Thunk thunkOf(const Call& call);

// overloads.cpp
std::vector<Overload> overloadsOf(const Call& call);

// untyped_memory.cpp
/// The forms of an overload that take arrays or buffers for each `void*` that has a size.
std::vector<Overload> withArraysForUntyped(const Call& call, const Overload& overload);

// unsigned_text.cpp
/// The overload with a String for each `const unsigned char*`, if it has any.
std::optional<Overload> withStringsForBytes(const Call& call, Overload overload);

// body.cpp
java::Block bodyOf(const Call& call, const Overload& overload);

}  // namespace sunda::types

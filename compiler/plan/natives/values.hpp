#pragma once

#include <functional>
#include <optional>

#include "plan/natives/classes.hpp"
#include "types/conversion.hpp"

/// Converts the values of a `native` method, whose Java types are given.
///
/// Where the annotations only repeat what C++ declares, the conversion is the declared type's own,
/// just as in a generated method. Otherwise it is that of the type which Java's value naturally is,
/// and the annotations' casts follow in C++. All of these throw Unsupported.
namespace sunda::plan {

/// A conversion with one mapping, and the C++ type that it is for.
template <class Conversion>
struct Fitted {
  Conversion conversion;
  api::Type type;
  bool isAsDeclared = false;
};

using FittedArgument = Fitted<types::Argument>;
using FittedResult = Fitted<types::Result>;
/// Gives the result's conversion for a type, under the function's contract.
using ResultSource = std::function<types::Converted<types::Result>(const api::Type&)>;

// arguments.cpp
FittedArgument fitArgument(const natives::Value& value, const std::optional<api::Type>& declared,
                           const types::Use& use, const NativeClasses& classes);
/// As the natural type, with no casts.
FittedArgument naturalArgument(const natives::Value& value, bool isConst, const types::Use& use,
                               const NativeClasses& classes);
/// Nothing if the type's own conversion has no mapping to the value's Java type.
std::optional<FittedArgument> ownArgument(const natives::Value& value, const api::Type& type,
                                          const types::Use& use, const NativeClasses& classes);

// results.cpp
FittedResult fitResult(const natives::Value& value, const api::Type& declared,
                       const ResultSource& source, const types::Use& use,
                       const NativeClasses& classes);
std::optional<FittedResult> ownResult(const natives::Value& value, api::Type type,
                                      const ResultSource& source, const NativeClasses& classes);

// adapters.cpp
FittedArgument adaptedArgument(const natives::Value& value,
                               const std::optional<api::Type>& declared, const types::Use& use,
                               const NativeClasses& classes);
FittedResult adaptedResult(const natives::Value& value, const api::Type& declared,
                           const ResultSource& source, const NativeClasses& classes);

// values.cpp
/// Whether two types differ at most in `const`, and in being references.
bool isSameType(const api::Type& a, const api::Type& b);
/// The type as the value's class has it, where that has a record of its own or is a callback's.
api::Type forClassOf(const natives::Value& value, api::Type type, const NativeClasses& classes);
/// The natural type, in that form.
api::Type naturalTypeOf(const natives::Value& value, const NativeClasses& classes);
/// Whether a mapping is to the value's Java type, or to a callback's class, which then becomes it.
bool adopt(types::ArgumentMapping& mapping, const natives::Value& value);
bool adopt(types::ResultMapping& mapping, const natives::Value& value);
/// The typed pointer for the elements of a buffer or an array.
java::Type pointerClassOf(const natives::Value& value);

}  // namespace sunda::plan
